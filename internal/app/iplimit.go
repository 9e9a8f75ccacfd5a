package app

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/platform/ratelimit"
)

// MaxImagesAMinute is the most image requests from an address to a node. An img tag sends no token, and whoever holds a
// signed URL must not use up its owner's share. The window is long so that a page may ask for all its images at once.
const MaxImagesAMinute = 6000

// limitByAddress limits requests that name no caller, and sheds them in an overload. Each node counts for itself.
func (s *Server) limitByAddress(what string, aMinute int, next http.Handler) http.Handler {
	next = s.shedFiles(next)
	limiter := ratelimit.New(nil, what, s.unlessLimitsAreOff(aMinute), time.Minute)
	refusal := fmt.Sprintf("more than %d %s requests a minute; slow down", aMinute, what)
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
