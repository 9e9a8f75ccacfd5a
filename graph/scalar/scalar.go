// Package scalar writes the scalars that gqlgen has no marshaller for.
package scalar

import (
	"strconv"

	"github.com/99designs/gqlgen/graphql"

	"github.com/pharos-server/pharos/internal/ident"
)

// MarshalNumberID writes the id of a user or group as a string, as GraphQL asks.
func MarshalNumberID(id int64) graphql.Marshaler {
	return graphql.MarshalString(strconv.FormatInt(id, 10))
}

// UnmarshalNumberID reads one.
func UnmarshalNumberID(value any) (int64, error) {
	id, err := graphql.UnmarshalID(value)
	return ident.Number(id), err
}
