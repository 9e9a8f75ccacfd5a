// Package webapp serves the browser app, whose source is in web.
package webapp

import (
	"embed"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"github.com/vearutop/statigz"
	"github.com/vearutop/statigz/brotli"
)

//go:embed all:built
var built embed.FS

// Built gives the app's files, or nil if the binary was made without them.
func Built() fs.ReadDirFS {
	files, _ := fs.Sub(built, "built/app") // the name is well formed
	if _, err := fs.Stat(files, "index.html"); err != nil {
		return nil
	}
	return files.(fs.ReadDirFS)
}

type handler struct {
	built    fs.FS
	files    http.Handler
	page     []byte
	policy   string
	previews Previews
}

// New serves each file at its path, and the app's page at any other. Images may come from publicURL too.
func New(files fs.ReadDirFS, publicURL string, previews Previews) (http.Handler, error) {
	page, err := fs.ReadFile(files, "index.html")
	if err != nil {
		return nil, err
	}
	images := "'self'"
	if public, err := url.Parse(publicURL); err == nil && public.Host != "" {
		images += " " + public.Scheme + "://" + public.Host
	}
	h := &handler{built: files, files: statigz.FileServer(files, brotli.AddEncoding), page: page, previews: previews}
	h.policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src " + images +
		"; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", h.servePage)
	mux.HandleFunc("GET /card/{slug}", h.serveCard)
	mux.HandleFunc("GET /icon.svg", h.serveFile)
	mux.HandleFunc("GET /assets/{name}", h.serveFile)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", h.policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		mux.ServeHTTP(w, r)
	}), nil
}

func (h *handler) serveFile(w http.ResponseWriter, r *http.Request) {
	// An asset's name holds a hash of its contents. One that is missing may be on the next node, during an upgrade.
	if _, err := fs.Stat(h.built, strings.TrimPrefix(r.URL.Path, "/")); err == nil && r.PathValue("name") != "" {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	h.files.ServeHTTP(w, r)
}

func (h *handler) servePage(w http.ResponseWriter, _ *http.Request) {
	writePage(w, http.StatusOK, h.page)
}

func writePage(w http.ResponseWriter, status int, page []byte) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	w.WriteHeader(status)
	_, _ = w.Write(page) // the reader may have left
}
