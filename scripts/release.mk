PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
# How long each fuzz target runs, and which do, such as FUZZ=Cursor.
FUZZTIME ?= 30s
FUZZ ?= .
ACTIONLINT := .tools/actionlint-1.7.12

.PHONY: dist test-dist lint-release vulnerabilities hooks fuzz test-limits

dist: $(WEB_APP) ## Build the archives and their checksums into dist, for PLATFORMS (needs Node)
	scripts/dist dist $(PLATFORMS)

test-dist: $(WEB_APP) ## Run the demo from an unpacked archive, and from a go install of the last commit (needs Node)
	scripts/test-dist $(ARCHIVES)

lint-release: $(ACTIONLINT) ## Check the GitHub workflows and the release scripts
	PATH=$(abspath $(ACTIONLINT))/bin:$$PATH actionlint
	$(ACTIONLINT)/bin/shellcheck $(addprefix scripts/,dist test-dist notices release-notes check-fixture fuzz hooks/*)

vulnerabilities: ## Look for known vulnerabilities in what the binary ships (needs the network)
	go run golang.org/x/vuln/cmd/govulncheck@v1.11.0 -tags nodynamic ./cmd/pharos
	npm --prefix web audit --omit=dev

hooks: ## Format Go and web files on each commit
	git config core.hooksPath scripts/hooks

fuzz: ## Run each fuzz target for FUZZTIME
	scripts/fuzz '$(FUZZTIME)' '$(FUZZ)'

test-limits: ## Try the stated limits on a server process whose memory is capped (Linux)
	go test ./test/limits -count=1 -timeout 20m -v -limits

$(ACTIONLINT):
	@installer=$$(command -v micromamba || command -v mamba || command -v conda) || \
		{ echo "Install micromamba to have actionlint fetched from conda-forge." >&2; exit 1; }; \
	"$$installer" create --yes --quiet --prefix $(abspath $@) --override-channels --channel conda-forge \
		actionlint=$(subst .tools/actionlint-,,$@) shellcheck
