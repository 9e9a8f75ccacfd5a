// Package redisconn opens Redis as what it is to Pharos: a cache that a request must never wait for. Its clients give
// up quickly, stop calling a server that is down, and come back to it on their own.
package redisconn

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// Defaults for what the URL leaves out.
const (
	ioTimeout    = 100 * time.Millisecond
	dialTimeout  = 250 * time.Millisecond // It covers a name look-up and a TLS handshake too.
	poolTimeout  = 250 * time.Millisecond
	dialAttempts = 1
	disabled     = -1 // To go-redis, zero means its own default.

	// topologyMaxAge bounds how long a Cluster client keeps calling a frozen master that has been replaced.
	topologyMaxAge = 5 * time.Second
)

// Open returns a client for the deployment that the URL's scheme names:
//
//	redis://:password@host:6379/0
//	redis+sentinel://host:26379/0?master_name=main&addr=other:26379&password=…
//	redis+cluster://:password@host:6379?addr=other:6379
//
// Each has a rediss form for TLS, and takes the query parameters of go-redis. Open does not connect, so a server can
// start while Redis is down. Its errors never show a password.
func Open(url string) (redis.UniversalClient, error) {
	routeLibraryLog()
	client, err := open(url)
	if err != nil {
		return nil, fmt.Errorf("invalid Redis URL: %w", withoutSecrets(err, url))
	}
	return client, nil
}

func open(url string) (redis.UniversalClient, error) {
	scheme, rest, _ := strings.Cut(url, "://")
	transport, topology, _ := strings.Cut(strings.ToLower(scheme), "+")
	if rest == "" || transport != "redis" && transport != "rediss" {
		return nil, errScheme
	}
	// An unescaped # in a password would otherwise cut the URL short in silence, and name the wrong host.
	if strings.Contains(rest, "#") {
		return nil, errMalformed
	}
	url = transport + "://" + rest
	switch topology {
	case "":
		return openSingle(url)
	case "sentinel":
		return openSentinel(url)
	case "cluster":
		return openCluster(url)
	default:
		return nil, errScheme
	}
}

func openSingle(url string) (redis.UniversalClient, error) {
	o, err := redis.ParseURL(url)
	if err != nil {
		return nil, err
	}
	failFast(&o.ReadTimeout, &o.WriteTimeout, &o.DialTimeout, &o.PoolTimeout, &o.MaxRetries, &o.DialerRetries)
	o.MaintNotificationsConfig = noMaintenanceNotices()
	client := redis.NewClient(o)
	client.AddHook(newBreaker(o.Addr))
	return client, nil
}

func openSentinel(url string) (redis.UniversalClient, error) {
	o, err := redis.ParseFailoverURL(url)
	if err != nil {
		return nil, err
	}
	if o.MasterName == "" {
		return nil, errNoMasterName
	}
	if o.RouteByLatency || o.RouteRandomly { // go-redis would panic.
		return nil, errReplicaRouting
	}
	failFast(&o.ReadTimeout, &o.WriteTimeout, &o.DialTimeout, &o.PoolTimeout, &o.MaxRetries, &o.DialerRetries)
	client := redis.NewFailoverClient(o)
	client.AddHook(newBreaker(o.MasterName))
	return client, nil
}

func openCluster(url string) (redis.UniversalClient, error) {
	o, err := redis.ParseClusterURL(url)
	if err != nil {
		return nil, err
	}
	failFast(&o.ReadTimeout, &o.WriteTimeout, &o.DialTimeout, &o.PoolTimeout, &o.MaxRetries, &o.DialerRetries)
	o.MaintNotificationsConfig = noMaintenanceNotices()
	o.MinRetryBackoff = cmp.Or(o.MinRetryBackoff, disabled)
	o.MaxRetryBackoff = cmp.Or(o.MaxRetryBackoff, disabled)
	o.ClusterStateReloadInterval = topologyMaxAge
	// Each node has a breaker of its own: under a shared one, the healthy nodes' successes would hide a dead node.
	o.NewClient = func(o *redis.Options) *redis.Client {
		node := redis.NewClient(o)
		node.AddHook(once{})
		node.AddHook(newBreaker(o.Addr))
		return node
	}
	return redis.NewClusterClient(o), nil
}

// failFast fills in the settings that the three option types of go-redis share in name only.
func failFast(read, write, dial, pool *time.Duration, retries, dials *int) {
	*read = cmp.Or(*read, ioTimeout)
	*write = cmp.Or(*write, *read)
	*dial = cmp.Or(*dial, dialTimeout)
	*pool = cmp.Or(*pool, poolTimeout)
	*retries = cmp.Or(*retries, disabled)
	*dials = cmp.Or(*dials, dialAttempts)
}

// noMaintenanceNotices turns off a Redis Enterprise feature that stretches time-outs to many seconds.
func noMaintenanceNotices() *maintnotifications.Config {
	return &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
}
