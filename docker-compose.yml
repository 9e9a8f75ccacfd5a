# Pharos on MySQL, Redis, MinIO, Qdrant, RabbitMQ and an embedding service. Its e-mail shows at http://localhost:8025.
#   echo "MYSQL_PASSWORD=$(openssl rand -hex 16)" > .env
#   echo "MINIO_PASSWORD=$(openssl rand -hex 16)" >> .env
#   echo "RABBITMQ_PASSWORD=$(openssl rand -hex 16)" >> .env
#   docker compose up
services:
  pharos:
    build: &build
      context: .
      dockerfile: deploy/Dockerfile
    environment: &settings
      PHAROS_MYSQL_DSN: pharos:${MYSQL_PASSWORD:?put MYSQL_PASSWORD in .env}@tcp(mysql:3306)/pharos
      PHAROS_REDIS_URL: redis://redis:6379
      PHAROS_S3_URL: http://pharos:${MINIO_PASSWORD:?put MINIO_PASSWORD in .env}@minio:9000/pharos
      PHAROS_AMQP_URL: amqp://pharos:${RABBITMQ_PASSWORD:?put RABBITMQ_PASSWORD in .env}@rabbitmq:5672
      PHAROS_SMTP_URL: ${PHAROS_SMTP_URL:-smtp://mailpit:1025?tls=off}
      PHAROS_MAIL_FROM: ${PHAROS_MAIL_FROM:-}
      PHAROS_PUBLIC_URL: ${PHAROS_PUBLIC_URL:-http://localhost:8080}
      PHAROS_QDRANT_URL: http://qdrant:6334
      PHAROS_EMBEDDING_URL: http://embedding
      PHAROS_EMBEDDING_MODEL: &model sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    ports:
      - 127.0.0.1:8080:8080
    # Not qdrant, embedding or rabbitmq: only matching and e-mail need them, and those catch up when they are ready.
    depends_on:
      mysql:
        condition: service_healthy
      redis:
        condition: service_healthy
      minio:
        condition: service_healthy
    stop_grace_period: 35s
    restart: unless-stopped

  mailer:
    build: *build
    command: [mailer]
    environment: *settings
    healthcheck:
      disable: true # the image checks an HTTP port, and a mailer has none
    depends_on:
      mysql:
        condition: service_healthy
    stop_grace_period: 35s
    restart: unless-stopped

  mysql:
    image: mysql:8.4
    command: [--innodb-buffer-pool-size=1G, --innodb-redo-log-capacity=1G]
    environment:
      MYSQL_DATABASE: pharos
      MYSQL_USER: pharos
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?put MYSQL_PASSWORD in .env}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    volumes:
      - mysql:/var/lib/mysql
    healthcheck:
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  # Only a cache: it keeps nothing on disk, and may be lost at any moment.
  redis:
    image: redis:8.2
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

  minio:
    image: minio/minio:RELEASE.2025-01-20T14-49-07Z
    command: [server, /data]
    environment:
      MINIO_ROOT_USER: pharos
      MINIO_ROOT_PASSWORD: ${MINIO_PASSWORD:?put MINIO_PASSWORD in .env}
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
      MINIO_CALLHOME_ENABLE: "off"
    volumes:
      - minio:/data
    healthcheck:
      test: [CMD, mc, ready, local]
      interval: 5s
      start_period: 30s
    restart: unless-stopped

  # Only an index: if it is lost, Pharos fills it again from MySQL.
  qdrant:
    image: qdrant/qdrant:v1.17.1
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes:
      - qdrant:/qdrant/storage
    restart: unless-stopped

  # It downloads the model from Hugging Face when it first starts. The image is for x86-64.
  embedding:
    image: ghcr.io/huggingface/text-embeddings-inference:cpu-1.9
    environment:
      MODEL_ID: *model
      REVISION: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
      AUTO_TRUNCATE: "true"
    volumes:
      - embedding:/data
    restart: unless-stopped

  # It carries only ids: letters that it loses are queued again from MySQL.
  rabbitmq:
    image: rabbitmq:4.2
    hostname: rabbitmq # its data is filed under this name
    environment:
      RABBITMQ_DEFAULT_USER: pharos
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?put RABBITMQ_PASSWORD in .env}
    volumes:
      - rabbitmq:/var/lib/rabbitmq
    restart: unless-stopped

  # It catches e-mail and delivers none. To send for real, put PHAROS_SMTP_URL and PHAROS_PUBLIC_URL in .env.
  mailpit:
    image: axllent/mailpit:v1.30.1
    environment:
      MP_DISABLE_VERSION_CHECK: "true"
      MP_SMTP_DISABLE_RDNS: "true"
    ports:
      - 127.0.0.1:8025:8025
    restart: unless-stopped

volumes:
  rabbitmq:
  mysql:
  minio:
  qdrant:
  embedding:
