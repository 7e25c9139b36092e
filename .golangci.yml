version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, unconvert, unparam, revive]
  settings:
    gocritic:
      disable-all: true
      enabled-checks: [initClause]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: redefines-builtin-id
        - name: indent-error-flow
  exclusions:
    presets: [std-error-handling]
    rules:
      # Only the assembly uses some of its fields.
      - path: internal/bvh/wave_amd64\.go
        linters: [unused]
formatters:
  enable: [gofmt]
