package gqlhttp

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/pharos-server/pharos/internal/access"
)

const (
	// fileTimeout is the time for each file to arrive: enough for the largest at 300 kilobits a second.
	fileTimeout = 10 * time.Minute
	// runTimeout is the time for the operations, which starts once the files are in. They may wait for a turn to convert.
	runTimeout = 100 * time.Second
	// answerTimeout is the time for them to run and their answer to be sent.
	answerTimeout = 2 * time.Minute
)

// preflightHeaders are those that a page on another site can send only after a CORS preflight. A form needs none.
var preflightHeaders = []string{"Authorization", "Apollo-Require-Preflight", "X-Apollo-Operation-Name", "X-User-Id"}

// serveUpload serves a GraphQL multipart request: its operations, then a map of where its files belong among their
// variables, then the files. It keeps its own time, so the request's context should have no deadline.
func (h *handler) serveUpload(w http.ResponseWriter, r *http.Request, boundary string) {
	out := newResponder(w, r)
	hangUp := func(res result) {
		// Otherwise net/http reads on, in the hope of using the connection again.
		w.Header().Set("Connection", "close")
		out.send(res)
	}

	body := newForm(r.Body, boundary)
	var req request
	malformed := checkUploadHeaders(r.Header)
	if malformed == nil {
		req, malformed = body.readHead()
	}
	sender, err := h.admitSender(r, req, body.expectsFiles())
	if err != nil {
		hangUp(failure(r.Context(), err))
		return
	} else if malformed != nil {
		hangUp(malformed.result())
		return
	}
	if body.expectsFiles() {
		release, err := h.uploads.reserve(sender, body.mostFileBytes(r.ContentLength))
		if err != nil {
			hangUp(failure(r.Context(), err))
			return
		}
		defer release()
	}

	var files spool
	defer files.close()
	if refused, err := body.readFiles(&files, func() { extendDeadlines(w) }); err != nil {
		hangUp(failure(r.Context(), err))
		return
	} else if refused != nil {
		hangUp(refused.result())
		return
	}

	// Minutes may have passed, in which the caller's sign-in or access may have ended.
	ctx, cancel := context.WithTimeout(r.Context(), runTimeout)
	defer cancel()
	ctx, err = h.admit(r.WithContext(ctx), 0)
	if err != nil {
		out.send(failure(r.Context(), err))
		return
	}
	h.run(ctx, out, r, req)
}

// admitSender counts the request, and refuses files from someone who is signed out.
func (h *handler) admitSender(r *http.Request, req request, hasFiles bool) (userID int64, err error) {
	ctx, cancel := context.WithTimeout(r.Context(), runTimeout)
	defer cancel()
	ctx, err = h.admit(r.WithContext(ctx), max(len(req.operations), 1))
	if !hasFiles || err != nil {
		return 0, err
	}
	viewer := access.ViewerOf(ctx)
	return viewer.ID, viewer.SignedIn()
}

func checkUploadHeaders(header http.Header) *refusal {
	if !slices.ContainsFunc(preflightHeaders, func(name string) bool { return header.Get(name) != "" }) {
		return badRequest("Authorization",
			"a multipart request needs an Authorization or Apollo-Require-Preflight header, which no form can forge")
	}
	return checkEncoding(header)
}

// extendDeadlines replaces the server's, which suit requests without files.
func extendDeadlines(w http.ResponseWriter) {
	// These fail only for a connection that has no deadlines, or is closed.
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(fileTimeout))
	_ = connection.SetWriteDeadline(time.Now().Add(fileTimeout + answerTimeout))
}
