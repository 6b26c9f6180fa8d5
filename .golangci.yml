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
    - lll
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
    lll:
      line-length: 120
      tab-width: 1
    misspell:
      mode: restricted
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A struct tag or an address cannot be folded.
      - linters: [lll]
        source: '`\w+:".*"`$|https?://'
      # .ci/run leaves the same folder out of its check for plain statements.
      - linters: [lll]
        path: ^testdata/
formatters:
  enable:
    - gofmt
