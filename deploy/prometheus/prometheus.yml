global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

alerting:
  alertmanagers:
    - static_configs:
        - targets: [alertmanager:9093]

scrape_configs:
  - job_name: pharos
    static_configs:
      - targets: [pharos-1:9090, pharos-2:9090, mailer:9090]
  - job_name: cadvisor
    static_configs:
      - targets: [cadvisor:8080]
