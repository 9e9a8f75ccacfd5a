package model_test

import (
	"encoding/json"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/test/model"
)

// object is a JSON object: the variables of a request, or the answer that the model expects.
type object = map[string]any

func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

func orEmpty[T any](items []T) []T { return append([]T{}, items...) }

// withID is an object of which only the id was asked for, or null for a zero id.
func withID[T comparable](id T) any {
	if orNull(id) == nil {
		return nil
	}
	return object{"id": id}
}

func idOf(tweet *model.Tweet) model.TweetID {
	if tweet == nil {
		return ""
	}
	return tweet.ID
}

func (s *stage) encode(value any) []byte {
	encoded, err := json.Marshal(value)
	require.NoError(s.t, err)
	return encoded
}

// requireJSON stops the test unless the server's answer is the model's.
func (s *stage) requireJSON(want any, got string, about ...any) {
	s.t.Helper()
	require.JSONEq(s.t, string(s.encode(want)), got, about...)
}
