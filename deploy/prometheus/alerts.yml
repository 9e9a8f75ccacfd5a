groups:
  - name: pharos
    rules:
      - alert: ProcessDown
        expr: up == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} does not answer"}

      - alert: DatabaseDown
        expr: pharos_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot read the database"}

      - alert: RequestsFail
        expr: |
          sum(rate(pharos_http_requests_total{status=~"5..", route!~".*/(readyz|healthz)"}[5m]))
            / sum(rate(pharos_http_requests_total{route!~".*/(readyz|healthz)"}[5m])) > 0.02
        for: 5m
        labels: {severity: critical}
        annotations: {summary: Over 2% of requests fail}

      # These come with status 200.
      - alert: FieldFails
        expr: sum by (field) (rate(pharos_graphql_errors_total{code=~"INTERNAL|UNAVAILABLE"}[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.field }} fails more than three times a minute"}

      - alert: QueriesSlow
        expr: |
          histogram_quantile(0.99, sum by (field, le) (rate(pharos_graphql_duration_seconds_bucket{field=~"Query.*"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.field }} takes over a second at p99"}

      - alert: BarrierSlow
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(pharos_barrier_wait_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Requests to {{ $labels.instance }} wait over 100 ms for the database at p99"}

      - alert: Overloaded
        expr: sum by (instance) (rate(pharos_requests_shed_total[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is shedding requests"}

      - alert: ReadersExhausted
        expr: rate(go_sql_wait_duration_seconds_total{db_name="readers"}[5m]) > 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Reads on {{ $labels.instance }} queue for SQL connections"}

      - alert: WorkLags
        expr: max by (queue) (pharos_queue_lag_seconds{queue!="refused_letters"}) > 600
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "The queue of {{ $labels.queue }} is over ten minutes behind"}

      - alert: LettersRefused
        expr: max(pharos_queue_depth{queue="refused_letters"}) > 0
        for: 1h
        labels: {severity: warning}
        annotations: {summary: "E-mail is being refused: see pharos mail list"}
