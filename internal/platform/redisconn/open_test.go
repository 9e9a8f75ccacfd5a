package redisconn

import (
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
)

func mustOpen(t testing.TB, url string) redis.UniversalClient {
	t.Helper()
	client, err := Open(url)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, client.Close()) })
	return client
}

func TestOpenFailsFastUnlessTheURLSaysOtherwise(t *testing.T) {
	o := mustOpen(t, "redis://:secret@127.0.0.1:1/2").(*redis.Client).Options()
	assert.Equal(t, 2, o.DB)
	assert.Equal(t, 100*time.Millisecond, o.ReadTimeout)
	assert.Equal(t, 100*time.Millisecond, o.WriteTimeout)
	assert.Zero(t, o.MaxRetries)
	assert.Nil(t, o.TLSConfig)

	o = mustOpen(t, "rediss://127.0.0.1:1?read_timeout=2s&write_timeout=3s").(*redis.Client).Options()
	assert.Equal(t, 2*time.Second, o.ReadTimeout)
	assert.Equal(t, 3*time.Second, o.WriteTimeout)
	assert.NotNil(t, o.TLSConfig)
}

func TestOpenChoosesTheTopologyByScheme(t *testing.T) {
	cluster := mustOpen(t, "rediss+cluster://127.0.0.1:1?addr=127.0.0.1:2").(*redis.ClusterClient).Options()
	assert.Equal(t, []string{"127.0.0.1:1", "127.0.0.1:2"}, cluster.Addrs)
	assert.Equal(t, 100*time.Millisecond, cluster.ReadTimeout)
	assert.NotNil(t, cluster.TLSConfig)

	failover := mustOpen(t, "redis+sentinel://127.0.0.1:1/3?master_name=main").(*redis.Client).Options()
	assert.Equal(t, "FailoverClient", failover.Addr)
	assert.Equal(t, 3, failover.DB)
	assert.Equal(t, 100*time.Millisecond, failover.ReadTimeout)
}

func TestOpenNamesTheCauseButNeverThePassword(t *testing.T) {
	for url, cause := range map[string]string{
		"":                                                     "must start with redis://",
		"user:hunter2@localhost":                               "must start with redis://",
		"http://:hunter2@localhost":                            "must start with redis://",
		"redis+ring://:hunter2@localhost":                      "must start with redis://",
		"redis://:hunter2@localhost/first":                     "invalid database number",
		"redis://:hunter2@localhost?colour=red":                "unexpected option: colour",
		"redis://:hunter2@localhost:port":                      "check its port",
		"redis://:hunter2%@localhost":                          "percent-encode",
		"redis://:hunter2/x@localhost":                         "percent-encode",
		"redis://:1/hunter2@localhost":                         "percent-encode",
		"redis://:1#hunter2@localhost":                         "percent-encode",
		"redis+cluster://:1?hunter2@localhost":                 "percent-encode",
		"redis+sentinel://:hunter2@localhost":                  "master_name",
		"redis+sentinel://h?password=a&hunter2":                "percent-encode",
		"redis+sentinel://h?master_name=m&route_randomly=true": "not supported",
	} {
		_, err := Open(url)
		require.ErrorContains(t, err, cause, url)
		assert.NotContains(t, err.Error(), "hunter2", url)
	}
}

func TestClientOutlivesItsServer(t *testing.T) {
	for name, outage := range map[string]struct{ begin, end func(*testenv.RedisServer) }{
		"stopped": {(*testenv.RedisServer).Stop, (*testenv.RedisServer).Start},
		"frozen":  {(*testenv.RedisServer).Freeze, (*testenv.RedisServer).Thaw},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := testenv.RedisAs(t, testenv.Single)
			outage.begin(server)
			client := mustOpen(t, server.URL()+"/1")
			ping := func() error { return client.Ping(t.Context()).Err() }

			for range 2 { // First with no connection yet, then with one that breaks.
				for range failuresToOpen {
					require.Error(t, ping())
				}
				require.ErrorIs(t, ping(), ErrUnavailable)
				outage.end(server)
				require.Eventually(t, func() bool { return ping() == nil }, time.Minute, 20*time.Millisecond)
				outage.begin(server)
			}
		})
	}
}

func TestErrorRepliesOfAWorkingServerKeepTheCircuitClosed(t *testing.T) {
	client := mustOpen(t, testenv.Redis(t).PatientURL())
	for range failuresToOpen + 1 {
		require.ErrorIs(t, client.Get(t.Context(), "absent").Err(), redis.Nil)
	}
	for range failuresToOpen + 1 {
		require.ErrorContains(t, redis.NewScript("return 1").EvalSha(t.Context(), client, nil).Err(), "NOSCRIPT")
	}
}

func BenchmarkCommandDuringAnOutage(b *testing.B) {
	server := testenv.Redis(b)
	server.Stop()
	client := mustOpen(b, server.URL())
	for b.Loop() {
		client.Get(b.Context(), "key")
	}
}
