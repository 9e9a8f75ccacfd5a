// Package webapp serves the browser app, whose source is in web.
package webapp

import (
	"bytes"
	"embed"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed all:built
var built embed.FS

// Built gives the app's files, or nil if the binary was made without them.
func Built() fs.FS {
	files, _ := fs.Sub(built, "built/app") // the name is well formed
	if _, err := fs.Stat(files, "index.html"); err != nil {
		return nil
	}
	return files
}

type handler struct {
	files    fs.FS
	page     []byte
	policy   string
	previews Previews
}

// New serves each file at its path, and the app's page at any other. Images may come from publicURL too.
func New(files fs.FS, publicURL string, previews Previews) (http.Handler, error) {
	page, err := fs.ReadFile(files, "index.html")
	if err != nil {
		return nil, err
	}
	images := "'self'"
	if public, err := url.Parse(publicURL); err == nil && public.Host != "" {
		images += " " + public.Scheme + "://" + public.Host
	}
	h := &handler{files: files, page: page, previews: previews}
	h.policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src " + images +
		"; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", h.servePage)
	mux.HandleFunc("GET /card/{slug}", h.serveCard)
	mux.HandleFunc("GET /icon.svg", h.serveFile)
	mux.HandleFunc("GET /assets/{name}", h.serveFile)
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", h.policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		mux.ServeHTTP(w, r)
	})), nil
}

func (h *handler) serveFile(w http.ResponseWriter, r *http.Request) {
	if r.PathValue("name") != "" { // it holds a hash of the contents
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeFileFS(w, r, h.files, strings.TrimPrefix(r.URL.Path, "/"))
}

func (h *handler) servePage(w http.ResponseWriter, _ *http.Request) { writePage(w, http.StatusOK, h.page) }

func writePage(w http.ResponseWriter, status int, page []byte) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	w.WriteHeader(status)
	_, _ = bytes.NewReader(page).WriteTo(w) // the reader may have left
}
