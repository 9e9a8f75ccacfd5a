# Two nodes behind Nginx, on MySQL, Redis, MinIO, Qdrant, RabbitMQ and an embedding service. See docs/deployment.md.
#   for name in MYSQL MINIO RABBITMQ GRAFANA; do echo "${name}_PASSWORD=$(openssl rand -hex 16)"; done > .env
#   docker compose up
x-service: &service
  restart: unless-stopped
  logging:
    driver: local # unlike the default, it rotates

include:
  - deploy/monitoring.yml

services:
  nginx:
    <<: *service
    image: nginx:1.30.6-alpine
    user: nginx
    entrypoint: [nginx, -p, /tmp, -c, /etc/pharos/nginx.conf, -e, stderr, -g, daemon off;]
    volumes:
      - ./deploy/nginx:/etc/pharos:ro
    ports:
      - ${NGINX_LISTEN:-127.0.0.1:8080}:8080
    networks:
      edge:
        ipv4_address: ${EDGE_NETWORK:-172.30.80}.2
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "8080"] # with or without TLS
      interval: 10s
    depends_on:
      pharos-1:
        condition: service_healthy
    stop_grace_period: 40s

  pharos-1: &node
    <<: *service
    build: &build
      context: .
      dockerfile: deploy/Dockerfile
    environment: &settings
      PHAROS_METRICS_LISTEN: 0.0.0.0:9090
      PHAROS_TRUSTED_PROXIES: ${EDGE_NETWORK:-172.30.80}.2
      OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}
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
    networks: [default, edge]
    healthcheck: &ready
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/readyz"]
      interval: 5s
      start_period: 60s
    # Not qdrant, embedding or rabbitmq: only matching and e-mail need them, and those catch up when they are ready.
    depends_on:
      mysql:
        condition: service_healthy
      redis:
        condition: service_healthy
      minio:
        condition: service_healthy
    stop_grace_period: 50s

  pharos-2: *node

  mailer:
    <<: *service
    build: *build
    command: [mailer]
    environment: *settings
    healthcheck: *ready
    depends_on:
      mysql:
        condition: service_healthy
    stop_grace_period: 35s

  mysql:
    <<: *service
    image: mysql:8.4.6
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

  # Only a cache: it keeps nothing on disk, and may be lost at any moment.
  redis:
    <<: *service
    image: redis:8.2.2
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  minio:
    <<: *service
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

  # Only an index: if it is lost, Pharos fills it again from MySQL.
  qdrant:
    <<: *service
    image: qdrant/qdrant:v1.17.1
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes:
      - qdrant:/qdrant/storage
    healthcheck: # the image has no HTTP client
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/6333 && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q ' 200 ' <&3"]
      interval: 10s
      start_period: 60s

  # It downloads the model from Hugging Face when it first starts. The image is for x86-64.
  embedding:
    <<: *service
    image: ghcr.io/huggingface/text-embeddings-inference:cpu-1.9.3
    environment:
      MODEL_ID: *model
      REVISION: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
      AUTO_TRUNCATE: "true"
    volumes:
      - embedding:/data
    healthcheck: # it listens once the model is loaded
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/80"]
      interval: 10s
      start_period: 10m

  # It carries only ids: letters that it loses are queued again from MySQL.
  rabbitmq:
    <<: *service
    image: rabbitmq:4.2.1
    hostname: rabbitmq # its data is filed under this name
    environment:
      RABBITMQ_DEFAULT_USER: pharos
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?put RABBITMQ_PASSWORD in .env}
    volumes:
      - rabbitmq:/var/lib/rabbitmq
    healthcheck: # its own tools, run as root during the first start, would make a cookie file that it cannot read
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/5672"]
      interval: 30s
      start_period: 60s

  # It catches e-mail and delivers none. To send for real, put PHAROS_SMTP_URL and PHAROS_PUBLIC_URL in .env.
  mailpit:
    <<: *service
    image: axllent/mailpit:v1.30.1
    environment:
      MP_DISABLE_VERSION_CHECK: "true"
      MP_SMTP_DISABLE_RDNS: "true"
    ports:
      - 127.0.0.1:8025:8025
    healthcheck:
      test: [CMD, /mailpit, readyz]
      interval: 10s

networks:
  # Nginx reaches the nodes and nothing else. Its address is fixed so that they can trust it alone.
  edge:
    ipam:
      config:
        - subnet: ${EDGE_NETWORK:-172.30.80}.0/24
          ip_range: ${EDGE_NETWORK:-172.30.80}.128/25

volumes:
  rabbitmq:
  mysql:
  minio:
  qdrant:
  embedding:
