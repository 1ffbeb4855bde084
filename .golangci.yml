version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, modernize, nilerr, revive, unconvert, unparam]
  settings:
    misspell:
      ignore-rules: [colour, behaviour]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [redline]
