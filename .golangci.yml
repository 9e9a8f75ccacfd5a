version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocritic:
      disabled-checks: [mapKey] # test tables have keys with stray spaces on purpose
    testifylint:
      disable: [encoded-compare, require-error]
    lll:
      line-length: 130
    nolintlint:
      require-explanation: true
      require-specific: true
    # A package imports only those below it in docs/architecture.md.
    depguard:
      rules:
        graph:
          files: ["${base-path}/graph/**", "!$test"]
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
        whole-community:
          files: ["${base-path}/internal/demo/**", "!$test"]
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
        transfer:
          files: ["${base-path}/internal/transfer/**", "!$test"]
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
        tweet:
          files: ["${base-path}/internal/tweet/**", "!$test"]
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
        group:
          files: ["${base-path}/internal/group/**", "!$test"]
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/tweet
        timeline-and-account:
          files: ["${base-path}/internal/timeline/**", "${base-path}/internal/account/**", "!$test"]
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/tweet
            - pkg: github.com/pharos-server/pharos/internal/group
        access:
          files: ["${base-path}/internal/access/**", "!$test"]
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/tweet
            - pkg: github.com/pharos-server/pharos/internal/group
            - pkg: github.com/pharos-server/pharos/internal/timeline
            - pkg: github.com/pharos-server/pharos/internal/account
        platform:
          files: ["${base-path}/internal/platform/**", "!$test"]
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/tweet
            - pkg: github.com/pharos-server/pharos/internal/group
            - pkg: github.com/pharos-server/pharos/internal/timeline
            - pkg: github.com/pharos-server/pharos/internal/account
            - pkg: github.com/pharos-server/pharos/internal/access
        basics:
          files: ["${base-path}/internal/text/**", "${base-path}/internal/fault/**", "${base-path}/internal/ident/**", "${base-path}/internal/config/**", "${base-path}/internal/playground/**", "!$test"]
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/tweet
            - pkg: github.com/pharos-server/pharos/internal/group
            - pkg: github.com/pharos-server/pharos/internal/timeline
            - pkg: github.com/pharos-server/pharos/internal/account
            - pkg: github.com/pharos-server/pharos/internal/access
            - pkg: github.com/pharos-server/pharos/internal/platform
  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      - path: \.resolvers\.go$
        linters: [lll, revive]
      - path: ^internal/config/
        linters: [lll]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/pharos-server/pharos]
