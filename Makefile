# The embedding model runs thirty times faster with vector instructions, which need these. Go fetches the toolchain.
export GOTOOLCHAIN := go1.27.3
export GOEXPERIMENT := simd
# Only the race detector needs a C compiler. One setting for all else lets the targets share what is compiled.
export CGO_ENABLED := $(if $(RACE),1,0)
# With no paths in them, builds are the same on any machine. The tag keeps HEIC from loading a library of the system's.
export GOFLAGS += -trimpath -tags=nodynamic

GOLANGCI_LINT := .tools/golangci-lint-v2.15.0
# Set RACE=1 for the race detector. Its pointer checks are off for SQLite's translated C, which they slow down greatly.
TESTFLAGS := $(if $(RACE),-race -gcflags='modernc.org/...=-d=checkptr=0')
QDRANT_NOTICE = command -v qdrant >/dev/null || test -n "$$PHAROS_TEST_QDRANT_URL" || \
	echo "The tests on Qdrant were skipped: put qdrant on PATH, or set PHAROS_TEST_QDRANT_URL."
PACKAGES ?= ./...
# Which benchmarks to run, such as BENCH=API/mysql/standard.
BENCH ?= .

WEB_APP := internal/webapp/built/app/index.html
# The folders are listed too, so that a deleted file is noticed.
WEB_SOURCES := $(wildcard schema/* web/*.ts web/index.html) $(shell find web/public web/src -name generated -prune -o -print)
HAS_NODE := $(shell node -p 'const [major, minor] = process.versions.node.split("."); major * 100 + +minor >= 2019' 2>/dev/null)

.PHONY: run build test test-services test-web test-clients bench eval lint generate migration check-generated

run: build ## Start the demo
	bin/pharos demo

build: $(if $(filter true,$(HAS_NODE)),$(WEB_APP)) ## Build bin/pharos, with the web app if Node 20.19 or later is there
	go build -ldflags=-s -o bin/pharos ./cmd/pharos

test: ## Run the tests on SQLite
	go test -timeout 20m $(TESTFLAGS) $(PACKAGES)
	@$(QDRANT_NOTICE)

test-services: ## Run the same tests on MySQL, Redis, MinIO, RabbitMQ and Mailpit
	scripts/with-services go test -count=1 -timeout 20m $(TESTFLAGS) $(PACKAGES)
	@$(QDRANT_NOTICE)

test-web: $(WEB_APP) build test-clients ## Lint and type-check the web app, and drive it in Chromium (needs Node)
	npm --prefix web run --silent lint
	npm --prefix web run --silent test

test-clients: build test/clients/node_modules ## Run real clients, the manual's examples and the HTTP audits (needs Node)
	npm --prefix test/clients run --silent lint
	npm --prefix test/clients run --silent test

bench: ## Measure CPU per request, throughput and p99 beside bare net/http
	scripts/with-services go test ./test/bench -run '^$$' -bench '$(BENCH)' -benchtime 30000x -timeout 2h

eval: ## Score role-model matching on the public careers, and time it at 100,000 footprints
	go test ./test/eval -v -eval -bench . -benchtime 645x -timeout 2h

lint: $(GOLANGCI_LINT) ## Run go vet and golangci-lint. test-web lints the scripts
	go vet ./...
	$(GOLANGCI_LINT)/golangci-lint run

generate: ## Regenerate code after a change to ent/schema or schema
	go generate ./ent
	go run ./graph/cmd/generate

migration: ## Write the migration for a change to ent/schema: make migration NAME=what_changed
	scripts/with-services go run ./ent/cmd/diff $(NAME)

check-generated: ## Fail if generated code, migrations or go.mod are out of date
	go mod tidy -diff
	$(MAKE) generate migration NAME=missing
	git diff --exit-code -- ent graph
	! git ls-files --others --exclude-standard -- ent graph | grep .

include $(wildcard scripts/*.mk)

$(GOLANGCI_LINT):
	GOBIN=$(abspath $@) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(subst .tools/golangci-lint-,,$@)

$(WEB_APP): $(WEB_SOURCES) web/node_modules
	npm --prefix web run --silent build

%/node_modules: %/package-lock.json
	npm --prefix $* ci --silent --no-audit --no-fund
	touch $@
