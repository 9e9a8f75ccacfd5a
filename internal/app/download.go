package app

import (
	"net/http"
	"os"
	"time"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/overload"
	"github.com/pharos-server/pharos/internal/platform/ratelimit"
)

const (
	downloadsPerHour = 6
	// downloadsAtOnce bounds the snapshots and the temporary files that a node holds.
	downloadsAtOnce = 4
	downloadTimeout = 30 * time.Minute
)

// downloads serves each person their own data.
type downloads struct {
	server  *Server
	limiter *ratelimit.Limiter
	running *overload.Quota[struct{}]
}

func (s *Server) newDownloads() downloads {
	return downloads{
		server:  s,
		limiter: ratelimit.New(s.app.redis, "downloads", s.unlessLimitsAreOff(downloadsPerHour), time.Hour),
		running: overload.NewQuota[struct{}](downloadsAtOnce),
	}
}

func (d downloads) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := d.serve(w, r); err != nil {
		gqlhttp.Refuse(w, r, err)
	}
}

// serve makes the whole file first, so that a failure cannot pass for a short file, nor a slow reader hold a snapshot.
func (d downloads) serve(w http.ResponseWriter, r *http.Request) error {
	if r.Method != http.MethodGet {
		return fault.BadInput("method", "a download is asked for by GET")
	}
	ctx, err := d.server.admit(r, 1)
	if err != nil {
		return err
	}
	viewer := access.ViewerOf(ctx)
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	release, hasRoom := d.running.Hold(struct{}{}, 1)
	if !hasRoom {
		return fault.RateLimited(time.Minute, "other downloads are under way; try again shortly")
	}
	defer release()
	if wait := d.limiter.Take(ctx, limitKey(viewer), 1); wait > 0 {
		return fault.RateLimited(wait, "more than %d downloads an hour", downloadsPerHour)
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(downloadTimeout))

	file, err := os.CreateTemp("", "pharos-download-")
	if err != nil {
		return err
	}
	defer file.Close()
	// With no name, not even a crash leaves someone's data behind.
	if err := os.Remove(file.Name()); err != nil {
		return err
	}
	if err := d.server.app.Exporter.ExportOwn(ctx, viewer, file); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/jsonl")
	w.Header().Set("Content-Disposition", `attachment; filename="pharos.jsonl"`)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	r.Header.Del("Range") // each request makes another file
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}
