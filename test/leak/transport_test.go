package leak

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/pharos-server/pharos/internal/apptest"
)

// transport is a way to send an operation.
type transport struct {
	name string
	send func(t *testing.T, c *apptest.Client, document string, variables object) apptest.Response
}

func (op *operation) transports() []transport {
	all := []transport{{"POST", post}, {"batch", batch}, {"persisted query", persisted}}
	if op.mutation {
		return all
	}
	return append(all, transport{"GET", get})
}

func post(_ *testing.T, c *apptest.Client, document string, variables object) apptest.Response {
	return c.Send(document, variables)
}

func get(t *testing.T, c *apptest.Client, document string, variables object) apptest.Response {
	query := url.Values{"query": {document}, "variables": {toJSON(t, variables)}}
	return c.Request(http.MethodGet, "/graphql?"+query.Encode(), nil)
}

func batch(t *testing.T, c *apptest.Client, document string, variables object) apptest.Response {
	operations := []object{{"query": "{ __typename }"}, {"query": document, "variables": variables}}
	response := c.Request(http.MethodPost, "/graphql", []byte(toJSON(t, operations)))
	response.Body = response.Get("1").Raw
	return response
}

// persisted sends the hash alone, and the document too only if the server asks for it.
func persisted(t *testing.T, c *apptest.Client, document string, variables object) apptest.Response {
	request := object{"variables": variables, "extensions": object{
		"persistedQuery": object{"version": 1, "sha256Hash": fmt.Sprintf("%x", sha256.Sum256([]byte(document)))},
	}}
	response := c.Request(http.MethodPost, "/graphql", []byte(toJSON(t, request)))
	if response.Code() != "PERSISTED_QUERY_NOT_FOUND" {
		return response
	}
	request["query"] = document
	return c.Request(http.MethodPost, "/graphql", []byte(toJSON(t, request)))
}
