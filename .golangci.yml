version: "2"

linters:
  default: standard
  enable:
    - bodyclose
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
