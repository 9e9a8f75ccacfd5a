// Package scalar writes the scalars that gqlgen has no marshaller for.
package scalar

import (
	"bytes"
	"io"
	"strconv"

	"github.com/99designs/gqlgen/graphql"

	"github.com/pharos-server/pharos/internal/ident"
)

// MaxAnswerBytes bounds one operation's answer. The cost check cannot, since it does not know how long the texts are.
const MaxAnswerBytes = 32 << 20

// MarshalString writes nothing more once the answer is too long, and so is going to be refused.
func MarshalString(text string) graphql.Marshaler {
	return graphql.WriterFunc(func(w io.Writer) {
		if answer, buffered := w.(*bytes.Buffer); !buffered || answer.Len() <= MaxAnswerBytes {
			graphql.MarshalString(text).MarshalGQL(w)
		}
	})
}

// UnmarshalString reads a String.
func UnmarshalString(value any) (string, error) { return graphql.UnmarshalString(value) }

// MarshalNumberID writes the id of a user or group as a string, as GraphQL asks. Nobody's is 0.
func MarshalNumberID(id int64) graphql.Marshaler {
	return graphql.MarshalString(strconv.FormatInt(max(id, 0), 10))
}

// UnmarshalNumberID reads one.
func UnmarshalNumberID(value any) (int64, error) {
	id, err := graphql.UnmarshalID(value)
	return ident.Number(id), err
}
