PREFIX    ?= /usr/local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
FUZZTIME  ?= 30s
TESTFLAGS ?= $(if $(CI),-race)

GOLANGCI_VERSION := 2.15.0
GOLANGCI := bin/tools/golangci-lint-$(GOLANGCI_VERSION)
NFPM_VERSION := 2.46.3
NFPM := bin/tools/nfpm-$(NFPM_VERSION)
# A package's version starts with a number, and commits after a tag must sort after it.
PACKAGE_VERSION = $(shell echo '$(VERSION)' | sed -E 's/^v([0-9])/\1/; s/-dirty$$/.dirty/; /^[0-9]+\.[0-9]/!s/^/0.0.0+/; s/-([0-9]+)-g/+\1.g/')
GO_BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
PYTHON_SOURCE = $(shell find cmd core tui -name testdata -prune -o -name '*.py' -print 2>/dev/null)
JS_SOURCE = $(shell find cmd core tui -name testdata -prune -o -name '*.cjs' -print 2>/dev/null)
# The underscore keeps the go command out of the packages that npm installs.
NODE_TOOLS := bin/_node/node_modules
NODE_PACKAGES := typescript@6.0.3 @types/node@20 eslint@9 @eslint/js@9

.PHONY: build demo test lint bench fuzz docs share install dist clean

build:
	$(GO_BUILD) -o bin/redline ./cmd/redline

# Exit codes from 10 up are decisions, not failures.
demo: build
	@scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
	cp testdata/demo/critical/* "$$scratch" && cd "$$scratch" && \
	{ "$(CURDIR)/bin/redline" --state-dir state plan.md review.md --fix --agent-command ./stand-in; code=$$?; } && \
	{ [ $$code -ge 10 ] && [ $$code -le 12 ] || exit $$code; }

# Some tests run pytest. Where python3 lacks it, as a pyenv shim may, they get the system's.
test:
	@rm -rf bin/python && mkdir -p bin/python
	@if ! python3 -c 'import pytest' 2>/dev/null && /usr/bin/python3 -c 'import pytest' 2>/dev/null; \
	then ln -s /usr/bin/python3 bin/python/python3; fi
	PATH="$(CURDIR)/bin/python:$$PATH" go test $(TESTFLAGS) ./...

lint: $(GOLANGCI) $(NODE_TOOLS)
	$(GOLANGCI) run
	$(if $(PYTHON_SOURCE),flake8 $(PYTHON_SOURCE))
	$(if $(PYTHON_SOURCE),mypy --strict $(PYTHON_SOURCE))
	NODE_PATH="$(CURDIR)/$(NODE_TOOLS)" $(NODE_TOOLS)/.bin/eslint --config .ci/eslint.config.cjs $(JS_SOURCE)
	$(NODE_TOOLS)/.bin/tsc --project .ci/tsconfig.json

$(NODE_TOOLS):
	npm install --silent --ignore-scripts --no-package-lock --prefix $(@D) $(NODE_PACKAGES)

# Building the linter takes minutes, so one on PATH is used if it is the pinned version.
$(GOLANGCI):
	@mkdir -p $(@D)
	@if [ "$$(golangci-lint version --short 2>/dev/null)" = $(GOLANGCI_VERSION) ]; \
	then ln -sf "$$(command -v golangci-lint)" $@; \
	else echo "Building golangci-lint $(GOLANGCI_VERSION)" && \
		GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION) && \
		mv $(@D)/golangci-lint $@; fi

bench:
	go test -p 1 -run '^$$' -bench . -benchmem ./...

# Go fuzzes one target at a time, and would spend up to a minute shrinking each new input.
fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $$package; \
		done; \
	done

docs:
	go test ./cmd/redline -run '^Test(Reference|Picture)$$' -count 1 -rewrite-docs

# The man page and the completions, laid out as under PREFIX.
share: build
	@cd bin && rm -rf share && \
	mkdir -p share/man/man1 share/bash-completion/completions share/zsh/site-functions share/fish/vendor_completions.d && \
	cp ../docs/redline.1 share/man/man1 && \
	./redline completion bash >share/bash-completion/completions/redline && \
	./redline completion zsh >share/zsh/site-functions/_redline && \
	./redline completion fish >share/fish/vendor_completions.d/redline.fish

install: share
	@set -e; umask 022; to="$(DESTDIR)$(PREFIX)"; \
	for file in $$(cd bin && find share -type f); do \
		mkdir -p "$$to/$${file%/*}"; install -m 644 bin/$$file "$$to/$$file"; \
	done; \
	mkdir -p "$$to/bin"; install -m 755 bin/redline "$$to/bin/redline"; \
	echo "Installed $$to/bin/redline, with its man page and completions."

$(NFPM):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/goreleaser/nfpm/v2/cmd/nfpm@v$(NFPM_VERSION)
	mv $(@D)/nfpm $@

dist: share $(NFPM)
	@rm -rf dist && mkdir dist
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=redline_$(VERSION)_$${os}_$$arch; \
		mkdir dist/$$name; cp -R README.md docs bin/share dist/$$name; \
		GOOS=$$os GOARCH=$$arch $(GO_BUILD) -o dist/$$name/ ./cmd/redline; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); \
		else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		if [ $$os = linux ]; then for format in deb rpm; do \
			(cd dist/$$name && PACKAGE_ARCH=$$arch PACKAGE_VERSION=$(PACKAGE_VERSION) "$(CURDIR)/$(NFPM)" package \
				--config "$(CURDIR)/.ci/nfpm.yaml" --packager $$format --target ../$$name.$$format); \
		done; fi; \
		rm -r dist/$$name; \
	done
	@cd dist && $$(command -v sha256sum || echo shasum -a 256) redline_* >checksums.txt && cat checksums.txt

clean:
	rm -rf bin dist .mypy_cache
