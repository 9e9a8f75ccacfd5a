SEED ?= 1
# The test starts servers of its own, so with-services is needed only to install their programs.
CHAOS = export PATH="$(CURDIR)/.tools/services/bin:$(CURDIR)/.tools/mail-services/bin:$$PATH"; \
	hash mysqld redis-server minio rabbitmq-server epmd mailpit 2>/dev/null || scripts/with-services true || exit; \
	go test ./test/chaos -count=1 -v -seed $(SEED)

.PHONY: chaos chaos-short

chaos: ## Kill and freeze each process under load, and check what users saw (Linux): make chaos SEED=2
	$(CHAOS) -chaos full -timeout 45m

chaos-short: ## The same with one brief fault for each service, and no build without the barrier
	$(CHAOS) -chaos short -skip NoBarrier -timeout 20m
