.PHONY: test-deploy

test-deploy: ## Check deploy/ and the Compose file, and restart two nodes in turn behind a real Nginx
	scripts/with-deploy-tools go test -count=1 -v ./test/deploy -deploy
