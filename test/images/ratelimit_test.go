package images

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/apptest"
)

// useUpImageRequests asks for a URL that is answered without the database, so that all fit in one window.
func useUpImageRequests(t *testing.T, c *client) {
	t.Helper()
	for range app.MaxImagesAMinute {
		require.Equal(t, http.StatusNotFound, c.Fetch("/image/"+unknownID+"/full?pass=").Status)
	}
}

func TestImageRequestsAreLimitedForEachAddress(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.RateLimit, site.Server.TrustedProxies = 20, []string{"127.0.0.1"}
	ada := site.Start(t).Users(1)[1]
	image := ada.Upload(apptest.PNG(t, 4, 3), "")

	useUpImageRequests(t, ada)
	refused := ada.Fetch(image.Get("url").Str)
	require.Equal(t, http.StatusTooManyRequests, refused.Status)
	wait, err := strconv.Atoi(refused.Header.Get("Retry-After"))
	require.NoError(t, err)
	assert.Positive(t, wait)

	assertServed(t, ada.WithHeader("X-Forwarded-For", "203.0.113.7"), image)
	ada.Do(`{ __typename }`, nil)
}

func TestImageRequestsAreNotLimitedWhenLimitsAreOff(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	image := ada.Upload(apptest.PNG(t, 4, 3), "")
	useUpImageRequests(t, ada)
	assertServed(t, ada, image)
}
