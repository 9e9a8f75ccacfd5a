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
        product:
          files:
            - "**/cmd/pharos/**"
            - "**/graph/**"
            - "**/internal/**"
            - "!**/internal/apptest/**"
            - "!**/internal/testenv/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/apptest
            - pkg: github.com/pharos-server/pharos/internal/testenv
            - pkg: github.com/pharos-server/pharos/test
        graph:
          files:
            - "**/graph/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
        demo:
          files:
            - "**/internal/demo/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
        readers:
          files:
            - "**/internal/transfer/**"
            - "**/internal/feed/**"
            - "**/internal/thread/**"
            - "**/internal/live/**"
            - "**/internal/match/**"
            - "**/internal/search/**"
            - "**/internal/trend/**"
            - "**/internal/notify/**"
            - "**/internal/email/**"
            - "**/internal/moderation/**"
            - "**/internal/erasure/**"
            - "**/internal/backup/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
        storybook:
          files:
            - "**/internal/storybook/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/feed
            - pkg: github.com/pharos-server/pharos/internal/thread
            - pkg: github.com/pharos-server/pharos/internal/live
            - pkg: github.com/pharos-server/pharos/internal/match
            - pkg: github.com/pharos-server/pharos/internal/search
            - pkg: github.com/pharos-server/pharos/internal/trend
            - pkg: github.com/pharos-server/pharos/internal/notify
            - pkg: github.com/pharos-server/pharos/internal/email
            - pkg: github.com/pharos-server/pharos/internal/moderation
            - pkg: github.com/pharos-server/pharos/internal/erasure
            - pkg: github.com/pharos-server/pharos/internal/backup
        tweet:
          files:
            - "**/internal/tweet/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/feed
            - pkg: github.com/pharos-server/pharos/internal/thread
            - pkg: github.com/pharos-server/pharos/internal/live
            - pkg: github.com/pharos-server/pharos/internal/match
            - pkg: github.com/pharos-server/pharos/internal/search
            - pkg: github.com/pharos-server/pharos/internal/trend
            - pkg: github.com/pharos-server/pharos/internal/notify
            - pkg: github.com/pharos-server/pharos/internal/email
            - pkg: github.com/pharos-server/pharos/internal/moderation
            - pkg: github.com/pharos-server/pharos/internal/erasure
            - pkg: github.com/pharos-server/pharos/internal/backup
            - pkg: github.com/pharos-server/pharos/internal/storybook
        group-social-media:
          files:
            - "**/internal/group/**"
            - "**/internal/social/**"
            - "**/internal/media/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/feed
            - pkg: github.com/pharos-server/pharos/internal/thread
            - pkg: github.com/pharos-server/pharos/internal/live
            - pkg: github.com/pharos-server/pharos/internal/match
            - pkg: github.com/pharos-server/pharos/internal/search
            - pkg: github.com/pharos-server/pharos/internal/trend
            - pkg: github.com/pharos-server/pharos/internal/notify
            - pkg: github.com/pharos-server/pharos/internal/email
            - pkg: github.com/pharos-server/pharos/internal/moderation
            - pkg: github.com/pharos-server/pharos/internal/erasure
            - pkg: github.com/pharos-server/pharos/internal/backup
            - pkg: github.com/pharos-server/pharos/internal/storybook
            - pkg: github.com/pharos-server/pharos/internal/tweet
        timeline-and-account:
          files:
            - "**/internal/timeline/**"
            - "**/internal/account/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/feed
            - pkg: github.com/pharos-server/pharos/internal/thread
            - pkg: github.com/pharos-server/pharos/internal/live
            - pkg: github.com/pharos-server/pharos/internal/match
            - pkg: github.com/pharos-server/pharos/internal/search
            - pkg: github.com/pharos-server/pharos/internal/trend
            - pkg: github.com/pharos-server/pharos/internal/notify
            - pkg: github.com/pharos-server/pharos/internal/email
            - pkg: github.com/pharos-server/pharos/internal/moderation
            - pkg: github.com/pharos-server/pharos/internal/erasure
            - pkg: github.com/pharos-server/pharos/internal/backup
            - pkg: github.com/pharos-server/pharos/internal/storybook
            - pkg: github.com/pharos-server/pharos/internal/tweet
            - pkg: github.com/pharos-server/pharos/internal/group
            - pkg: github.com/pharos-server/pharos/internal/social
            - pkg: github.com/pharos-server/pharos/internal/media
        access:
          files:
            - "**/internal/access/**"
            - "**/internal/audit/**"
            - "**/internal/backlog/**"
            - "**/internal/event/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/feed
            - pkg: github.com/pharos-server/pharos/internal/thread
            - pkg: github.com/pharos-server/pharos/internal/live
            - pkg: github.com/pharos-server/pharos/internal/match
            - pkg: github.com/pharos-server/pharos/internal/search
            - pkg: github.com/pharos-server/pharos/internal/trend
            - pkg: github.com/pharos-server/pharos/internal/notify
            - pkg: github.com/pharos-server/pharos/internal/email
            - pkg: github.com/pharos-server/pharos/internal/moderation
            - pkg: github.com/pharos-server/pharos/internal/erasure
            - pkg: github.com/pharos-server/pharos/internal/backup
            - pkg: github.com/pharos-server/pharos/internal/storybook
            - pkg: github.com/pharos-server/pharos/internal/tweet
            - pkg: github.com/pharos-server/pharos/internal/group
            - pkg: github.com/pharos-server/pharos/internal/social
            - pkg: github.com/pharos-server/pharos/internal/media
            - pkg: github.com/pharos-server/pharos/internal/timeline
            - pkg: github.com/pharos-server/pharos/internal/account
        platform:
          files:
            - "**/internal/platform/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/feed
            - pkg: github.com/pharos-server/pharos/internal/thread
            - pkg: github.com/pharos-server/pharos/internal/live
            - pkg: github.com/pharos-server/pharos/internal/match
            - pkg: github.com/pharos-server/pharos/internal/search
            - pkg: github.com/pharos-server/pharos/internal/trend
            - pkg: github.com/pharos-server/pharos/internal/notify
            - pkg: github.com/pharos-server/pharos/internal/email
            - pkg: github.com/pharos-server/pharos/internal/moderation
            - pkg: github.com/pharos-server/pharos/internal/erasure
            - pkg: github.com/pharos-server/pharos/internal/backup
            - pkg: github.com/pharos-server/pharos/internal/storybook
            - pkg: github.com/pharos-server/pharos/internal/tweet
            - pkg: github.com/pharos-server/pharos/internal/group
            - pkg: github.com/pharos-server/pharos/internal/social
            - pkg: github.com/pharos-server/pharos/internal/media
            - pkg: github.com/pharos-server/pharos/internal/timeline
            - pkg: github.com/pharos-server/pharos/internal/account
            - pkg: github.com/pharos-server/pharos/internal/access
            - pkg: github.com/pharos-server/pharos/internal/audit
            - pkg: github.com/pharos-server/pharos/internal/backlog
            - pkg: github.com/pharos-server/pharos/internal/event
        basics:
          files:
            - "**/internal/text/**"
            - "**/internal/fault/**"
            - "**/internal/ident/**"
            - "**/internal/config/**"
            - "**/internal/playground/**"
            - "**/internal/webapp/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal/app
            - pkg: github.com/pharos-server/pharos/graph
            - pkg: github.com/pharos-server/pharos/internal/demo
            - pkg: github.com/pharos-server/pharos/internal/transfer
            - pkg: github.com/pharos-server/pharos/internal/feed
            - pkg: github.com/pharos-server/pharos/internal/thread
            - pkg: github.com/pharos-server/pharos/internal/live
            - pkg: github.com/pharos-server/pharos/internal/match
            - pkg: github.com/pharos-server/pharos/internal/search
            - pkg: github.com/pharos-server/pharos/internal/trend
            - pkg: github.com/pharos-server/pharos/internal/notify
            - pkg: github.com/pharos-server/pharos/internal/email
            - pkg: github.com/pharos-server/pharos/internal/moderation
            - pkg: github.com/pharos-server/pharos/internal/erasure
            - pkg: github.com/pharos-server/pharos/internal/backup
            - pkg: github.com/pharos-server/pharos/internal/storybook
            - pkg: github.com/pharos-server/pharos/internal/tweet
            - pkg: github.com/pharos-server/pharos/internal/group
            - pkg: github.com/pharos-server/pharos/internal/social
            - pkg: github.com/pharos-server/pharos/internal/media
            - pkg: github.com/pharos-server/pharos/internal/timeline
            - pkg: github.com/pharos-server/pharos/internal/account
            - pkg: github.com/pharos-server/pharos/internal/access
            - pkg: github.com/pharos-server/pharos/internal/audit
            - pkg: github.com/pharos-server/pharos/internal/backlog
            - pkg: github.com/pharos-server/pharos/internal/event
            - pkg: github.com/pharos-server/pharos/internal/platform
        ent:
          files:
            - "**/ent/**"
            - "!**/ent/cmd/**"
            - "!$test"
          deny:
            - pkg: github.com/pharos-server/pharos/internal
            - pkg: github.com/pharos-server/pharos/graph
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
  exclusions:
    paths: ['\.resolvers\.go$'] # gqlgen orders their imports
