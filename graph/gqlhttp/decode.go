package gqlhttp

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/99designs/gqlgen/graphql"
)

const jsonSpace = " \t\r\n"

// DecodeOperation reads one operation from JSON, for another transport. It gives nil for a batch or a malformed one.
func DecodeOperation(data []byte) *graphql.RawParams { return soleOperation(decodeBody(data)) }

// DecodeQueryString is DecodeOperation for the query string of a GET.
func DecodeQueryString(raw string) *graphql.RawParams { return soleOperation(readQueryString(raw)) }

func soleOperation(req request, refused *refusal) *graphql.RawParams {
	if refused != nil || req.batched {
		return nil
	}
	return &req.operations[0]
}

// decodeBody reads one operation or a batch. Nothing that it returns refers to body's memory.
func decodeBody(body []byte) (request, *refusal) {
	body = bytes.TrimLeft(body, jsonSpace)
	switch {
	case len(body) == 0:
		return request{}, badRequest("body", "the body is empty; send a JSON object with a query")
	case !utf8.Valid(body):
		// The decoder would replace the bad bytes in silence.
		return request{}, badRequest("body", "the body is not valid UTF-8")
	case body[0] == '[':
		return decodeBatch(body)
	}
	params, refused := decodeOperation(body)
	if refused != nil {
		return request{}, refused
	}
	return request{operations: []graphql.RawParams{params}}, nil
}

func decodeBatch(body []byte) (request, *refusal) {
	// The decoder drops what does not fit an array, so an oversized batch takes no memory.
	var items [MaxBatch + 1]json.RawMessage
	if err := json.Unmarshal(body, &items); err != nil {
		return request{}, invalidJSON("body", err)
	}
	if items[0] == nil {
		return request{}, badRequest("body", "the batch is empty; send at least one operation")
	}
	if items[MaxBatch] != nil {
		return request{}, badRequest("body", "a batch holds at most %d operations; split this one", MaxBatch)
	}

	batch := request{batched: true}
	for i := 0; items[i] != nil; i++ {
		params, refused := decodeOperation(items[i])
		if refused != nil {
			refused.reason.Message = fmt.Sprintf("operation %d of the batch: %s", i+1, refused.reason.Message)
			return request{}, refused
		}
		batch.operations = append(batch.operations, params)
	}
	return batch, nil
}

func decodeOperation(data []byte) (graphql.RawParams, *refusal) {
	var encoded encodedParams
	if err := json.Unmarshal(data, &encoded); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			return graphql.RawParams{}, badRequest(wrong.Field, "%s must be a string", wrong.Field)
		}
		return graphql.RawParams{}, invalidJSON("body", err)
	}
	return encoded.decode()
}

// encodedParams is an operation whose two objects are still JSON text, as both GET and POST can give it.
type encodedParams struct {
	Query         string          `json:"query"`
	OperationName string          `json:"operationName"`
	Variables     json.RawMessage `json:"variables"`
	Extensions    json.RawMessage `json:"extensions"`
}

func (e encodedParams) decode() (graphql.RawParams, *refusal) {
	params := graphql.RawParams{Query: e.Query, OperationName: e.OperationName}
	var refused *refusal
	if params.Variables, refused = decodeObject("variables", e.Variables); refused != nil {
		return params, refused
	}
	if params.Extensions, refused = decodeObject("extensions", e.Extensions); refused != nil {
		return params, refused
	}
	if params.Query == "" && params.Extensions["persistedQuery"] == nil {
		return params, badRequest("query", "the request has no query")
	}
	return params, nil
}

// decodeObject keeps numbers as json.Number, since a float64 would round a large id.
func decodeObject(name string, data []byte) (map[string]any, *refusal) {
	if len(data) == 0 {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var object map[string]any
	if err := decoder.Decode(&object); err != nil {
		return nil, invalidJSON(name, err)
	}
	if len(bytes.TrimLeft(data[decoder.InputOffset():], jsonSpace)) > 0 {
		return nil, badRequest(name, "%s is not valid JSON: there is more after the object", name)
	}
	return object, nil
}

func invalidJSON(name string, err error) *refusal {
	if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType {
		return badRequest(name, "%s must be a JSON object", name)
	}
	return badRequest(name, "%s is not valid JSON: %v", name, err)
}
