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
      # The table of builders fixes their signature.
      - { path: format/internal/dxf, linters: [unparam], text: 'build\w+ - result' }
formatters:
  enable: [gofmt]
