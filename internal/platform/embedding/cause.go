package embedding

import (
	"context"
	"errors"
	"fmt"
	"net/url"
)

const (
	causeDownload = "the embedding model could not be downloaded"
	causeLoad     = "the embedding model could not be loaded"
	causeChanged  = "the embedding service has changed its model"
	causeAnswer   = "the embedding service gave an unusable answer"

	causeUnreachable = "the embedding service cannot be reached"
	causeSilent      = "the embedding service did not answer in time"

	adviceChanged = "put the old model back, or restart Pharos and run `pharos reindex`"
)

// failure keeps what anyone may be told apart from the detail, which can name paths and hosts.
type failure struct {
	cause  string
	detail error
}

func (f *failure) Error() string { return f.cause + ": " + f.detail.Error() }
func (f *failure) Unwrap() error { return f.detail }

func fail(cause, detail string, args ...any) error {
	return &failure{cause, fmt.Errorf(detail, args...)}
}

var errClosed = fail("the server is shutting down", "the source of embeddings is closed")

// Cause says why [Source.Model] or [Model.Embed] failed, in words that are safe to show to an API caller: they hold no
// path, URL, key or text. The error itself is for the log.
func Cause(err error) string {
	if known, ok := errors.AsType[*failure](err); ok {
		return known.cause
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
		return "the embedding model did not answer in time"
	}
	return "the embedding model failed"
}

// withoutURL keeps a URL out of the log too, since its query can hold a key.
func withoutURL(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		return wrapper.Err
	}
	return err
}
