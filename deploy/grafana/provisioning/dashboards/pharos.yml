apiVersion: 1
providers:
  - name: Pharos
    type: file
    options:
      path: /etc/grafana/dashboards
