.PHONY: test-redis-cluster test-redis-sentinel release-fixture

test-redis-cluster: ## Run test-services with a three-master Redis Cluster for each test
	PHAROS_TEST_REDIS=cluster $(MAKE) test-services

test-redis-sentinel: ## Run test-services with a master, a replica and three sentinels for each test
	PHAROS_TEST_REDIS=sentinel $(MAKE) test-services

WRITE_FIXTURE = go test -count=1 ./test/data -run TestThePresentVersionWritesAFixture -release '$(VERSION)'

release-fixture: ## Save filled databases and an export for later versions' tests to migrate: make release-fixture VERSION=v1.2.3
	@case '$(VERSION)' in v[0-9]*.[0-9]*.[0-9]*) ;; *) echo 'Set VERSION, such as VERSION=v1.2.3.' >&2; exit 1 ;; esac
	PHAROS_TEST_MYSQL_DSN= $(WRITE_FIXTURE)
	scripts/with-services $(WRITE_FIXTURE)
