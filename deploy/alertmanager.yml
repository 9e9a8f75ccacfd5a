route:
  receiver: discord
  group_by: [alertname]
  repeat_interval: 12h

# Without the database, all the rest follows.
inhibit_rules:
  - source_matchers: ['alertname="DatabaseDown"']
    target_matchers: ['severity="warning"']

receivers:
  - name: discord
    discord_configs:
      - webhook_url_file: /run/secrets/discord_webhook_url
        message: "{{ range .Alerts }}{{ .Status }}: {{ .Annotations.summary }}\n{{ end }}"
