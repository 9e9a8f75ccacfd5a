package leak

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/internal/apptest"
)

// transport is a way to send an operation.
type transport struct {
	name string
	send func(t *testing.T, c *apptest.Client, document string, variables object) apptest.Response
}

func (op *operation) transports() []transport {
	if _, takesFile := op.inputs["file"]; takesFile {
		return []transport{{"multipart", withFiles}}
	}
	all := []transport{{"POST", post}, {"batch", batch}, {"persisted query", persisted}}
	if op.kind == ast.Mutation {
		return all
	}
	return append(all, transport{"GET", get}, streamed(apptest.WebSocket), streamed(apptest.SSE))
}

func post(_ *testing.T, c *apptest.Client, document string, variables object) apptest.Response {
	return c.Send(document, variables)
}

func withFiles(_ *testing.T, c *apptest.Client, document string, variables object) apptest.Response {
	return c.SendFiles(document, variables)
}

func streamed(over apptest.Transport) transport {
	return transport{string(over), func(_ *testing.T, c *apptest.Client, query string, vars object) apptest.Response {
		stream := c.Subscribe(over, query, vars)
		defer stream.Close()
		response, _ := stream.Receive()
		response.Status = http.StatusOK // a result on a stream has none of its own
		stream.Ends()
		return response
	}}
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
