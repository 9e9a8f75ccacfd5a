package media

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/blob"
)

const (
	checkTimeout = 10 * time.Second
	// sendTimeout bounds the wait for the blob store, the bytes included.
	sendTimeout = 2 * time.Minute
)

// errNoImage stands for hidden, forged, expired and missing alike.
var errNoImage = errors.New("no such image")

// ServeHTTP sends an image to the holder of its URL, if the viewer that the URL was made for may see it now.
func (m *Images) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "private, no-cache")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	header.Set("Cross-Origin-Resource-Policy", "cross-origin")

	switch err := m.serve(w, r); {
	case errors.Is(err, errNoImage), errors.Is(err, blob.ErrNotFound):
		http.Error(w, errNoImage.Error(), http.StatusNotFound)
	case err != nil:
		if r.Context().Err() == nil {
			slog.WarnContext(r.Context(), "image request failed", "path", r.URL.Path, "error", err)
		}
		header.Set("Retry-After", "1")
		http.Error(w, "the image cannot be served right now; try again shortly", http.StatusServiceUnavailable)
	}
}

// serve writes nothing if it fails.
func (m *Images) serve(w http.ResponseWriter, r *http.Request) error {
	viewer := &access.Viewer{}
	if query := r.URL.Query(); query.Has(passParam) {
		if viewer = m.signer.read(r.URL.Path, query.Get(passParam), time.Now()); viewer == nil {
			return errNoImage
		}
	}
	id, size := parsePath(r.URL.Path)
	found, err := m.admit(r.Context(), viewer, id)
	if err != nil {
		return err
	}

	etag := `"` + id.String() + "-" + string(size) + `"` // an image's bytes never change
	setCaching := func() {
		w.Header().Set("ETag", etag)
		if viewer.ID == 0 {
			w.Header().Set("Cache-Control", "public, no-cache")
		}
	}
	// Browsers ask again for every showing, so their usual question is answered without the blob store.
	if r.Header.Get("If-None-Match") == etag {
		setCaching()
		w.WriteHeader(http.StatusNotModified)
		return nil
	}

	ctx, cancel := context.WithTimeout(r.Context(), sendTimeout)
	defer cancel()
	content, err := m.blobs.Open(ctx, blobKey(id, size))
	if err != nil {
		return err
	}
	defer content.Close()
	setCaching()
	w.Header().Set("Content-Type", found.typeOf(size))
	if strings.Contains(r.Header.Get("Range"), ",") {
		r.Header.Del("Range") // each of several ranges would be a request to the blob store
	}
	http.ServeContent(w, r, "", time.Time{}, content)
	return nil
}

// admit passes the barrier, and gives an image that the viewer may see.
func (m *Images) admit(ctx context.Context, viewer *access.Viewer, id uuid.UUID) (*record, error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	if err := m.log.Sync(ctx); err != nil {
		return nil, err
	}
	found, err := access.Consult(ctx, m.door, viewer, func(j access.Judge) (*record, error) {
		r, err := m.byID.Get(ctx, j.At(), id)
		if err != nil {
			return nil, err
		}
		if visible, err := m.maySee(ctx, j.At(), viewer, r); !visible {
			return nil, cmp.Or(err, errNoImage)
		}
		return r, nil
	})
	if errors.Is(err, errNoImage) {
		found, err = m.reported(ctx, viewer, id)
	}
	if viewer.SessionID == 0 || err != nil { // someone signed out, or in the demo, has no sign-in to lose
		return found, err
	}
	if lasts, err := m.accounts.SignInLasts(ctx, viewer); !lasts {
		return nil, cmp.Or(err, errNoImage)
	}
	return found, nil
}
