version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    # A switch that gives each node its meaning lists every case, has no default, and panics after it,
    # so that a new node is reported here. Only a switch that picks out a few cases has a default.
    exhaustive:
      default-signifies-exhaustive: true
    misspell:
      mode: restricted
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
