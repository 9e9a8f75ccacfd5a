# For `promtool test rules`. Each alert is silent at first, and then fires for the unhealthy series alone.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - {series: 'up{instance="a"}', values: 1 0x9}
      - {series: 'up{instance="restarted"}', values: 1 1 1 1 0 1}
    alert_rule_test:
      - {alertname: ProcessDown, eval_time: 2m}
      - alertname: ProcessDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: "a does not answer"}

  - interval: 1m
    input_series:
      - {series: 'pharos_database_up{instance="a"}', values: 1 0x9}
      - {series: 'pharos_database_up{instance="b"}', values: 1x9}
    alert_rule_test:
      - {alertname: DatabaseDown, eval_time: 1m}
      - alertname: DatabaseDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: "a cannot read the database"}

  - interval: 1m
    input_series:
      - {series: 'pharos_http_requests_total{route="/graphql",status="200"}', values: 0+100x30}
      - {series: 'pharos_http_requests_total{route="/graphql",status="503"}', values: 0+1x15 20+5x15}
      - {series: 'pharos_http_requests_total{route="GET /readyz",status="503"}', values: 0+50x30}
    alert_rule_test:
      - {alertname: RequestsFail, eval_time: 15m}
      - alertname: RequestsFail
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "Over 2% of requests fail"}

  - interval: 1m
    input_series:
      - {series: 'pharos_graphql_errors_total{field="Query.feed",code="INTERNAL"}', values: 0+6x15}
      - {series: 'pharos_graphql_errors_total{field="Query.me",code="INTERNAL"}', values: 0+2x15}
      - {series: 'pharos_graphql_errors_total{field="Mutation.login",code="UNAUTHENTICATED"}', values: 0+99x15}
    alert_rule_test:
      - {alertname: FieldFails, eval_time: 4m}
      - alertname: FieldFails
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, field: Query.feed}
            exp_annotations: {summary: "Query.feed fails more than three times a minute"}

  - interval: 1m
    input_series:
      - {series: 'pharos_graphql_duration_seconds_bucket{field="Query.feed",le="1"}', values: 0+90x15}
      - {series: 'pharos_graphql_duration_seconds_bucket{field="Query.feed",le="2.5"}', values: 0+100x15}
      - {series: 'pharos_graphql_duration_seconds_bucket{field="Query.feed",le="+Inf"}', values: 0+100x15}
      - {series: 'pharos_graphql_duration_seconds_bucket{field="Query.me",le="1"}', values: 0+100x15}
      - {series: 'pharos_graphql_duration_seconds_bucket{field="Query.me",le="2.5"}', values: 0+100x15}
      - {series: 'pharos_graphql_duration_seconds_bucket{field="Query.me",le="+Inf"}', values: 0+100x15}
      - {series: 'pharos_graphql_duration_seconds_bucket{field="Mutation.uploadImage",le="1"}', values: 0+50x15}
      - {series: 'pharos_graphql_duration_seconds_bucket{field="Mutation.uploadImage",le="2.5"}', values: 0+100x15}
      - {series: 'pharos_graphql_duration_seconds_bucket{field="Mutation.uploadImage",le="+Inf"}', values: 0+100x15}
    alert_rule_test:
      - {alertname: QueriesSlow, eval_time: 9m}
      - alertname: QueriesSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, field: Query.feed}
            exp_annotations: {summary: "Query.feed takes over a second at p99"}

  - interval: 1m
    input_series:
      - {series: 'pharos_barrier_wait_seconds_bucket{instance="a",le="0.1"}', values: 0+90x15}
      - {series: 'pharos_barrier_wait_seconds_bucket{instance="a",le="0.5"}', values: 0+100x15}
      - {series: 'pharos_barrier_wait_seconds_bucket{instance="a",le="+Inf"}', values: 0+100x15}
      - {series: 'pharos_barrier_wait_seconds_bucket{instance="b",le="0.1"}', values: 0+100x15}
      - {series: 'pharos_barrier_wait_seconds_bucket{instance="b",le="0.5"}', values: 0+100x15}
      - {series: 'pharos_barrier_wait_seconds_bucket{instance="b",le="+Inf"}', values: 0+100x15}
    alert_rule_test:
      - {alertname: BarrierSlow, eval_time: 9m}
      - alertname: BarrierSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "Requests to a wait over 100 ms for the database at p99"}

  - interval: 1m
    input_series:
      - {series: 'pharos_requests_shed_total{instance="a"}', values: 0+1x10}
      - {series: 'pharos_requests_shed_total{instance="burst"}', values: 0x8 500x2}
    alert_rule_test:
      - {alertname: Overloaded, eval_time: 4m}
      - alertname: Overloaded
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "a is shedding requests"}

  - interval: 1m
    input_series:
      - {series: 'go_sql_wait_duration_seconds_total{instance="a",db_name="readers"}', values: 0+120x20}
      - {series: 'go_sql_wait_duration_seconds_total{instance="b",db_name="readers"}', values: 0+30x20}
    alert_rule_test:
      - {alertname: ReadersExhausted, eval_time: 9m}
      - alertname: ReadersExhausted
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, db_name: readers}
            exp_annotations: {summary: "Reads on a queue for SQL connections"}

  - interval: 1m
    input_series:
      - {series: 'pharos_queue_lag_seconds{queue="search"}', values: 0+60x20}
      - {series: 'pharos_queue_lag_seconds{queue="jobs"}', values: 30x20}
      - {series: 'pharos_queue_lag_seconds{queue="refused_letters"}', values: 0+60x20}
    alert_rule_test:
      - {alertname: WorkLags, eval_time: 10m}
      - alertname: WorkLags
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, queue: search}
            exp_annotations: {summary: "The queue of search is over ten minutes behind"}

  - interval: 1m
    input_series:
      - {series: 'pharos_queue_depth{queue="refused_letters"}', values: 0x4 1x70}
      - {series: 'pharos_queue_depth{queue="letters"}', values: 9x70}
    alert_rule_test:
      - {alertname: LettersRefused, eval_time: 62m}
      - alertname: LettersRefused
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "E-mail is being refused: see pharos mail list"}
