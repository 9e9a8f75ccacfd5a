# Pharos on MySQL, Redis and MinIO:
#   echo "MYSQL_PASSWORD=$(openssl rand -hex 16)" > .env
#   echo "MINIO_PASSWORD=$(openssl rand -hex 16)" >> .env
#   docker compose up
services:
  pharos:
    build:
      context: .
      dockerfile: deploy/Dockerfile
    environment:
      PHAROS_MYSQL_DSN: pharos:${MYSQL_PASSWORD:?put MYSQL_PASSWORD in .env}@tcp(mysql:3306)/pharos
      PHAROS_REDIS_URL: redis://redis:6379
      PHAROS_S3_URL: http://pharos:${MINIO_PASSWORD:?put MINIO_PASSWORD in .env}@minio:9000/pharos
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      mysql:
        condition: service_healthy
      redis:
        condition: service_healthy
      minio:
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

volumes:
  mysql:
  minio:
