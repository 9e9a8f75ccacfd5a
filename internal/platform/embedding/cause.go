package embedding

import (
	"context"
	"errors"
	"fmt"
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
