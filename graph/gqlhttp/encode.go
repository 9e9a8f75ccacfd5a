package gqlhttp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/pharos-server/pharos/internal/fault"
)

// encodeResult appends res to buf, or an internal error if res cannot be encoded, and returns the one that it wrote.
func encodeResult(ctx context.Context, buf *bytes.Buffer, res result) result {
	if err := encodeResponse(buf, res.response); err != nil {
		return encodeResult(ctx, buf, failure(ctx, fmt.Errorf("encode the response: %w", err)))
	}
	return res
}

// encodeResponse appends response to buf, whole or not at all. Data is JSON already, so it is copied unread. An
// operation that never ran has no `data` entry.
func encodeResponse(buf *bytes.Buffer, response *graphql.Response) error {
	envelope := []byte("{}")
	if len(response.Errors) > 0 || len(response.Extensions) > 0 {
		var err error
		envelope, err = json.Marshal(struct {
			Errors     gqlerror.List  `json:"errors,omitempty"`
			Extensions map[string]any `json:"extensions,omitempty"`
		}{withCodes(response.Errors), response.Extensions})
		if err != nil {
			return err
		}
	}

	buf.Write(envelope[:len(envelope)-1])
	if len(response.Data) > 0 {
		if len(envelope) > len("{}") {
			buf.WriteByte(',')
		}
		buf.WriteString(`"data":`)
		buf.Write(response.Data)
	}
	buf.WriteByte('}')
	return nil
}

// withCodes marks as internal each error that has no code. It changes copies, as a resolver may share an error.
func withCodes(errs gqlerror.List) gqlerror.List {
	coded := make(gqlerror.List, len(errs))
	for i, err := range errs {
		if err.Extensions["code"] == nil {
			clone := *err
			clone.Extensions = make(map[string]any, len(err.Extensions)+1)
			maps.Copy(clone.Extensions, err.Extensions)
			clone.Extensions["code"] = fault.CodeInternal
			err = &clone
		}
		coded[i] = err
	}
	return coded
}
