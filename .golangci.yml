version: "2"
run:
  build-tags: [desktop, production, webkit2_41, sqlite_fts5, live]
  allow-parallel-runners: true
linters:
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, gocyclo, misspell, modernize, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  # `make lint` runs go vet itself.
  disable: [govet]
  settings:
    gocyclo:
      min-complexity: 20
    staticcheck:
      # Errors are shown to people as sentences, so ST1005 (lower case, no full stop) is off.
      checks: [all, -ST1000, -ST1005, -ST1020, -ST1021, -ST1022]
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: early-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: superfluous-else
        - name: unused-parameter
    depguard:
      rules:
        events-import-nothing-of-ours:
          files: ["**/backend/event/*.go", "!$test"]
          deny:
            - { pkg: transom/, desc: every package imports event }
        the-engine-knows-no-window:
          files: ["**/backend/**"]
          deny:
            - { pkg: transom/app, desc: clients import the engine and never the reverse }
        only-clients-compose:
          files: ["**/backend/**", "!**/backend/engine/**", "!$test"]
          deny:
            - { pkg: transom/backend/engine, desc: the engine composes the other packages }
            - { pkg: transom/backend/agent, desc: only the engine drives the loop }
        the-prompt-is-pure:
          files: ["**/backend/prompt/*.go", "!$test"]
          deny:
            - { pkg: os, desc: what a prompt needs from outside is first recorded as an event }
            - { pkg: time, desc: what a prompt needs from outside is first recorded as an event }
            - { pkg: transom/backend/store, desc: a prompt is built from events alone }
        the-command-line-links-no-webkit:
          files: ["**/app/**", "**/backend/**", "!**/app/desktop/**"]
          deny:
            - { pkg: github.com/wailsapp, desc: WebKit costs 87 ms at start and needs GTK }
  exclusions:
    presets: [std-error-handling]
    paths: [frontend/node_modules]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [transom]
  exclusions:
    paths: [frontend/node_modules]
