package webapp

import (
	"bytes"
	"context"
	"html/template"
	"log/slog"
	"net/http"
	"strings"
)

// Preview is what a chat app or a social network shows for a link to a card.
type Preview struct{ Title, Description, ImageURL string }

// Previews finds a card's preview, as someone who is signed out may see it. It gives nil if no card has the slug.
type Previews func(ctx context.Context, slug string) (*Preview, error)

const plainTitle = "<title>Pharos</title>"

var previewTags = template.Must(template.New("").Parse(`<title>{{.Title}}</title>
    <meta name="description" content="{{.Description}}" />
    <meta property="og:type" content="profile" />
    <meta property="og:site_name" content="Pharos" />
    <meta property="og:title" content="{{.Title}}" />
    <meta property="og:description" content="{{.Description}}" />
    {{with .ImageURL}}<meta property="og:image" content="{{.}}" />{{end}}
    <meta name="twitter:card" content="summary" />`))

// serveCard puts the tags into the page, because those who fetch previews run no scripts.
func (h *handler) serveCard(w http.ResponseWriter, r *http.Request) {
	preview, err := h.previews(r.Context(), r.PathValue("slug"))
	if err != nil {
		slog.WarnContext(r.Context(), "a card has no preview", "error", err)
		writePage(w, http.StatusServiceUnavailable, h.page)
		return
	}
	if preview == nil {
		writePage(w, http.StatusNotFound, h.page)
		return
	}
	if strings.HasPrefix(preview.ImageURL, "/") { // there is no public URL, and the tag needs a whole one
		preview.ImageURL = "http://" + r.Host + preview.ImageURL
	}
	var tags bytes.Buffer
	_ = previewTags.Execute(&tags, preview) // it writes strings to memory
	writePage(w, http.StatusOK, bytes.Replace(h.page, []byte(plainTitle), tags.Bytes(), 1))
}
