package api

import (
	"net/http"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

// limitedSite admits two operations a second. A full batch is let in but takes ten seconds to pay off, so these tests
// do not race the clock.
func limitedSite(t *testing.T, trustedProxies ...string) *apptest.Site {
	t.Helper()
	site := apptest.NewSite(t)
	site.Server.RateLimit, site.Server.TrustedProxies = 2, trustedProxies
	return site
}

func sendBatch(t *testing.T, c *client, operations int) apptest.Response {
	t.Helper()
	return c.Request(http.MethodPost, "/graphql", toJSON(t, slices.Repeat([]vars{{"query": whoAmI}}, operations)))
}

func useUpAllowance(t *testing.T, c *client) {
	t.Helper()
	require.Equal(t, http.StatusOK, sendBatch(t, c, 20).Status)
}

// from is the client as a proxy would pass it on.
func from(c *client, addresses string) *client { return c.WithHeader("X-Forwarded-For", addresses) }

func TestEachAccountHasAnAllowanceAndABatchCountsInFull(t *testing.T) {
	t.Parallel()
	node := limitedSite(t).Start(t)
	users := node.Users(2)
	secondDevice := node.As(1)
	useUpAllowance(t, users[1])

	refused := secondDevice.Send(whoAmI, nil)
	assert.Equal(t, http.StatusTooManyRequests, refused.Status)
	assert.Equal(t, rateLimited, refused.Code())
	seconds, err := strconv.Atoi(refused.Header.Get("Retry-After"))
	require.NoError(t, err)
	assert.Positive(t, seconds)

	useUpAllowance(t, users[0])
	users[2].Do(whoAmI, nil)
	for _, path := range []string{"/healthz", "/readyz"} {
		assert.Equal(t, http.StatusOK, node.Request(http.MethodGet, path, nil).Status, path)
	}
}

func TestForwardedAddressesAreIgnoredFromAnyoneButATrustedProxy(t *testing.T) {
	t.Parallel()
	for _, trusted := range [][]string{nil, {"192.0.2.0/24"}} {
		node := limitedSite(t, trusted...).Start(t)
		useUpAllowance(t, from(node.Client, "198.51.100.1"))
		from(node.Client, "198.51.100.2").Fails(rateLimited, whoAmI, nil)
		node.WithToken("a bad token is no new allowance").Fails(rateLimited, whoAmI, nil)
	}
}

func TestBehindATrustedProxyEachAddressHasAnAllowance(t *testing.T) {
	t.Parallel()
	node := limitedSite(t, "127.0.0.1", "192.0.2.0/24").Start(t)
	useUpAllowance(t, from(node.Client, "198.51.100.1"))
	useUpAllowance(t, from(node.Client, "2001:db8::1"))
	for _, same := range []string{
		"198.51.100.1",
		"198.51.100.1, 192.0.2.7",   // by way of a second proxy
		"203.0.113.9, 198.51.100.1", // the client wrote the first itself
		"2001:db8::2",               // in the same /64
	} {
		from(node.Client, same).Fails(rateLimited, whoAmI, nil)
	}
	from(node.Client, "198.51.100.2").Do(whoAmI, nil)
	from(node.Client, "2001:db8:0:1::1").Do(whoAmI, nil)
}

func TestNodesShareAllowancesThroughRedisAndServeWithoutIt(t *testing.T) {
	t.Parallel()
	site := limitedSite(t)
	if site.Redis == nil {
		t.Skip("needs Redis; run the tests under scripts/with-services")
	}
	here, there := site.Start(t), site.Start(t)
	ada := here.Users(1)[1]
	useUpAllowance(t, ada)
	ada.On(there).Fails(rateLimited, whoAmI, nil)

	site.Redis.Stop()
	assert.Equal(t, "1", ada.On(there).Do(whoAmI, nil).Get("me.id").String())
	assert.Equal(t, http.StatusOK, there.Request(http.MethodGet, "/readyz", nil).Status)
}

func TestALimitOfZeroTurnsEveryLimitOff(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	for range 11 {
		useUpAllowance(t, node.Client)
		node.Fails(unauthenticated, login, vars{"login": "ada", "password": "a wrong guess"})
	}
}
