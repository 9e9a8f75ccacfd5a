package safety

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/email"
)

func withLimits(site *apptest.Site) {
	site.Server.RateLimit, site.Server.TrustedProxies = 1000, []string{"127.0.0.1"}
}

func assertSlowedDown(t *testing.T, answer apptest.Response) {
	t.Helper()
	assert.Equal(t, http.StatusTooManyRequests, answer.Status, answer.Body)
	assert.NotEmpty(t, answer.Header.Get("Retry-After"))
}

func TestEachPersonGetsSixDownloadsAnHour(t *testing.T) {
	users := start(t, withLimits).Users(2)
	download := func(user int) apptest.Response { return users[user].Request(http.MethodGet, "/download", nil) }
	for range 6 {
		require.Equal(t, http.StatusOK, download(1).Status)
	}
	assertSlowedDown(t, download(1))
	assert.Equal(t, http.StatusOK, download(2).Status)
}

func TestUnsubscribingIsLimitedForEachAddress(t *testing.T) {
	c := start(t, withLimits)
	for range 600 {
		require.NotEqual(t, http.StatusTooManyRequests, c.Request(http.MethodGet, email.UnsubscribePath, nil).Status)
	}
	assertSlowedDown(t, c.Request(http.MethodPost, email.UnsubscribePath, nil))
	neighbour := c.WithHeader("X-Forwarded-For", "203.0.113.7")
	assert.NotEqual(t, http.StatusTooManyRequests, neighbour.Request(http.MethodPost, email.UnsubscribePath, nil).Status)
}
