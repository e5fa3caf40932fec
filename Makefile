PREFIX ?= $(HOME)/.local
DIR ?=

EXE := $(shell go env GOEXE)
CLI_TAGS := sqlite_fts5
DESKTOP_TAGS := desktop,production,webkit2_41,$(CLI_TAGS)
PINNED := $(CURDIR)/build/tools/pinned
TOOLS := build/tools/pinned/installed
NODE_MODULES := frontend/node_modules/.package-lock.json
PAGE := frontend/dist/index.html
PAGE_SOURCES := $(shell find frontend/src frontend/public) frontend/index.html frontend/vite.config.ts

# The programs are stripped, so debug information would only slow the build.
export GOFLAGS := $(shell go env GOFLAGS) -gcflags=all=-dwarf=false
export CGO_CFLAGS ?= -O2
export PATH := $(PINNED)/bin:$(PATH)

# The providers' SDKs are 350,000 generated lines, of which Transom runs a few hundred. Instrumenting
# and optimising them would take minutes, and so would vetting them again. They keep calling sync/atomic, since the
# linker may give everyone their copy of sync.Map's code, whose atomics the race detector must see.
PLAINLY := -race=false -N -l -dwarf=false -d=ssa/intrinsics/off
PLAIN_SDKS := '-gcflags=github.com/anthropics/...=$(PLAINLY)' '-gcflags=github.com/openai/...=$(PLAINLY)'
# Instrumented, wazero takes over a minute to compile PDFium.
PLAIN_WASM := '-gcflags=github.com/tetratelabs/...=-race=false -dwarf=false -d=checkptr=0,ssa/intrinsics/off'
RACE_TEST := CGO_CFLAGS=-O1 GORACE=atexit_sleep_ms=0 go test -race -vet=off -p 3 -tags $(CLI_TAGS)
test lint test-go test-page test-window: GOFLAGS := $(GOFLAGS) $(PLAIN_SDKS) $(PLAIN_WASM)
# The checks are bound by the processor, so they optimise SQLite less and collect garbage less often.
test lint test-go test-page test-window: CGO_CFLAGS := -O0
test lint test-go test-page test-window: export GOGC := 400
test lint test-go test-page test-window: export GOMEMLIMIT := 4GiB

# Wails's own build tool would add this on macOS.
ifeq ($(shell go env GOOS),darwin)
export CGO_LDFLAGS += -framework UniformTypeIdentifiers
endif

.PHONY: run build cli desktop install test lint test-go test-page test-window test-live bench bench-window generate format clean \
	scripted-model need-cli need-desktop need-test

# Go and Vite use every core by themselves, and the checks of the system must come first.
.NOTPARALLEL:

run: build
	build/bin/transom$(EXE) $(if $(DIR),"$(DIR)")

build: desktop cli

cli: need-cli $(PAGE)
	go build -tags $(CLI_TAGS) -ldflags '-s -w' -o build/bin/transom$(EXE) ./app/cmd/transom

desktop: need-desktop $(PAGE)
	go build -tags $(DESKTOP_TAGS) -ldflags '-s -w $(if $(EXE),-H windowsgui)' -o build/bin/transom-desktop$(EXE) .

install: build
	mkdir -p "$(PREFIX)/bin"
	install build/bin/transom$(EXE) build/bin/transom-desktop$(EXE) "$(PREFIX)/bin"

test: need-test lint test-go test-page test-window

lint: need-desktop $(TOOLS) $(NODE_MODULES)
	(cd frontend && npm run --silent lint && npm run --silent check) & page=$$!; \
	go vet -tags $(DESKTOP_TAGS),live ./... && "$(PINNED)/bin/golangci-lint" run; go=$$?; \
	wait $$page && exit $$go

# The longest package starts first, so that the others run beside it.
test-go: need-cli $(TOOLS) $(NODE_MODULES)
	$(RACE_TEST) ./backend/engine ./app/... ./backend/...

test-page: cli scripted-model $(TOOLS)
	cd frontend && npm test --silent && npm run --silent test:e2e

test-window: build
	$(RACE_TEST) -count=1 ./test/window

test-live: cli
	sh test/live/setup.sh go test -count=1 -v -timeout 1h -tags live,$(CLI_TAGS) ./test/live

bench: cli
	go test -run '^$$' -bench FirstRequest -benchtime 50x ./test/bench
	go test -run '^$$' -bench Steps -benchtime 3x ./test/bench
	go test -run '^$$' -bench 'Cost|LongSession' -benchtime 1x ./test/bench
	go test -run '^$$' -bench Explorers -benchtime 5x ./test/bench
	go test -run '^$$' -bench Sessions -benchtime 10x -tags $(CLI_TAGS) -v ./test/bench
	go test -tags $(CLI_TAGS) -run '^$$' -bench Checkpoint -benchtime 20x ./backend/checkpoint
	go test -tags $(CLI_TAGS) -run '^$$' -bench . -benchtime 1x ./backend/undo
	go test -run '^$$' -bench 'Run$$' ./backend/shell
	go test -run '^$$' -bench Search ./backend/tool/toolsearch

bench-window: need-test build
	go test -tags $(CLI_TAGS) -run '^$$' -bench . -benchtime 1x -timeout 30m -v ./test/window

generate:
	go run -tags $(CLI_TAGS) ./app/typegen > build/generated.ts && mv build/generated.ts frontend/src/lib/backend/generated.ts
	go test -tags $(CLI_TAGS) ./backend/config -run TestTheManualListsEverySetting -update
	go test -tags $(CLI_TAGS) ./backend/knowledge -run TestThePublishedSchemasAreCurrent -update

format: $(TOOLS) $(NODE_MODULES)
	"$(PINNED)/bin/golangci-lint" fmt
	cd frontend && npm run --silent format

clean:
	rm -rf build/bin build/tools frontend/dist/* frontend/node_modules

scripted-model:
	go build -o build/tools/scripted-model$(EXE) ./backend/llm/scripted/cmd/scripted-model

need-cli need-desktop need-test:
	@sh build/setup.sh $(@:need-%=%)

$(NODE_MODULES): frontend/package-lock.json
	cd frontend && npm ci --no-audit --no-fund --loglevel=error

$(PAGE): $(NODE_MODULES) $(PAGE_SOURCES)
	cd frontend && npm run --silent build -- --logLevel warn

$(TOOLS): build/tools.sh
	sh build/tools.sh "$(PINNED)" && touch $@
