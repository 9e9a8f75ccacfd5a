TWEETS ?= 100000

.PHONY: bench-wide

bench-wide: ## Time every query and mutation on two sizes of community: make bench-wide TWEETS=1000000 BENCH=Wide/sqlite
	scripts/with-services go test ./test/wide -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 4h -tweets $(TWEETS)
