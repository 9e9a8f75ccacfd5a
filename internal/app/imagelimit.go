package app

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/platform/ratelimit"
)

// MaxImagesAMinute is the most image requests from an address to a node. The window is long so that a page may ask for
// all its images at once.
const MaxImagesAMinute = 6000

// limitImages counts by address, since an img tag sends no token, and whoever holds a signed URL must not be able to
// use up its owner's share. It counts in process, which spares each image a round trip to Redis.
func (s *Server) limitImages(next http.Handler) http.Handler {
	limiter := ratelimit.New(nil, "images", s.unlessLimitsAreOff(MaxImagesAMinute), time.Minute)
	refusal := fmt.Sprintf("more than %d image requests a minute; slow down", MaxImagesAMinute)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if wait := limiter.Take(r.Context(), s.addresses.of(r), 1); wait > 0 {
			w.Header().Set("Retry-After", strconv.Itoa(gqlhttp.WholeSeconds(wait)))
			w.Header().Set("Cache-Control", "no-store")
			http.Error(w, refusal, http.StatusTooManyRequests)
			return
		}
		next.ServeHTTP(w, r)
	})
}
