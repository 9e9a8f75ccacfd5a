package app

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/overload"
)

const (
	// placeBytes is how much of its URL and body a request may bring for each place that it takes.
	placeBytes = 64 << 10
	// streamsPerPlace makes the places of streams smaller and more, as they are mostly idle.
	streamsPerPlace = 16
	// shedAfter is the longest that a request waits for a place.
	shedAfter = 250 * time.Millisecond
	// crowdedShares is how many addresses it takes to fill a room of which half is taken.
	crowdedShares = 4
)

// It has no cause, so that an overload does not flood the log as well.
var errOverloaded = &fault.Error{
	Code: fault.CodeUnavailable, Message: "the server is busy and did not start this request; try again shortly",
	RetryAfter: time.Second,
}

// shed gives a wrapper whose handlers share one room, and refuse what does not fit in it. Each kind of request has a
// room of its own, so that slow transfers cannot keep out operations.
func (s *Server) shed(kind string, perPlace int64) func(http.Handler) http.Handler {
	size, unit := int64(cmp.Or(s.settings.MaxRequests, config.DefaultMaxRequests))*perPlace, placeBytes/perPlace
	room := overload.NewRoom(size, shedAfter)
	// Without shares, one client could hold every place by sending its bodies slowly.
	largest := gqlhttp.MaxRequestBytes / unit
	shares := overload.NewQuota[string](int64(s.unlessLimitsAreOff(int(max(size/2/crowdedShares, largest)))))
	running, refused := s.metrics.running.WithLabelValues(kind), s.metrics.shed.WithLabelValues(kind)
	refuse := func(w http.ResponseWriter, r *http.Request) {
		refused.Inc()
		gqlhttp.Refuse(w, r, errOverloaded)
	}
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			places := min(max(1, (bytesOf(r)+unit-1)/unit), size)
			if room.Crowded() {
				release, ok := shares.Hold(s.addresses.of(r), min(places, largest))
				if !ok {
					refuse(w, r)
					return
				}
				defer release()
			}
			if !room.Enter(r.Context(), places) {
				refuse(w, r)
				return
			}
			defer room.Leave(places)
			running.Inc()
			defer running.Dec()
			next.ServeHTTP(w, r)
		})
	}
}

// bytesOf is the most of a request's URL and body that comes into memory. Files go to disk.
func bytesOf(r *http.Request) int64 {
	body := r.ContentLength
	if body < 0 || body > gqlhttp.MaxRequestBytes {
		body = gqlhttp.MaxRequestBytes
	}
	return int64(len(r.URL.RawQuery)) + body
}

// either sends to special the requests that it is for, and the others to usual.
func either(isSpecial func(*http.Request) bool, special, usual http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isSpecial(r) {
			special.ServeHTTP(w, r)
		} else {
			usual.ServeHTTP(w, r)
		}
	})
}

func mayStream(r *http.Request) bool {
	for _, accept := range r.Header["Accept"] {
		if strings.Contains(strings.ToLower(accept), "text/event-stream") {
			return true
		}
	}
	return len(r.Header["Upgrade"]) > 0
}
