# Part of docker-compose.yml. With GRAFANA_PASSWORD and DISCORD_WEBHOOK_URL in .env:
#   docker compose --profile monitoring up
x-service: &service
  profiles: [monitoring]
  restart: unless-stopped
  networks: [monitoring]
  logging:
    driver: local

services:
  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    networks: [default, monitoring]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 10s

  alertmanager:
    <<: *service
    image: prom/alertmanager:v0.28.1
    secrets: [discord_webhook_url]
    volumes:
      - ./alertmanager.yml:/etc/alertmanager/alertmanager.yml:ro
      - alertmanager:/alertmanager
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9093/-/ready"]
      interval: 10s

  loki:
    <<: *service
    image: grafana/loki:3.7.2
    command: [-config.file=/etc/loki/loki.yml]
    volumes:
      - ./loki.yml:/etc/loki/loki.yml:ro
      - loki:/loki
    healthcheck:
      test: [CMD, /usr/bin/loki, -health]
      interval: 10s
      start_period: 60s

  # It ships the containers' logs to Loki. Docker's socket gives it the powers of root on the host.
  alloy:
    <<: *service
    image: grafana/alloy:v1.18.0
    command: [run, --disable-reporting, --storage.path=/var/lib/alloy/data, /etc/alloy/logs.alloy]
    environment:
      PROJECT: ${COMPOSE_PROJECT_NAME}
    volumes:
      - ./logs.alloy:/etc/alloy/logs.alloy:ro
      - /var/run/docker.sock:/var/run/docker.sock:ro
      - alloy:/var/lib/alloy/data
    healthcheck: # the image has no HTTP client
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/12345"]
      interval: 10s

  cadvisor:
    <<: *service
    image: ghcr.io/google/cadvisor:v0.60.5
    command: [--docker_only, --housekeeping_interval=15s, --store_container_labels=false]
    privileged: true
    volumes:
      - /:/rootfs:ro
      - /var/run:/var/run:ro
      - /sys:/sys:ro
      - /var/lib/docker:/var/lib/docker:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 30s

  grafana:
    <<: *service
    image: grafana/grafana:12.3.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana_password
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/pharos.json
    secrets: [grafana_password]
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      start_period: 60s

# Unlike a required variable, these are asked for only when the profile is in use.
secrets:
  discord_webhook_url:
    environment: DISCORD_WEBHOOK_URL
  grafana_password:
    environment: GRAFANA_PASSWORD

networks:
  monitoring:

volumes:
  prometheus:
  alertmanager:
  loki:
  alloy:
  grafana:
