package gqlhttp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/access"
)

const (
	plainJSON   = "application/json"
	graphQLJSON = "application/graphql-response+json"
	helloBody   = `{"query":"{hello}"}`
	helloAnswer = `{"data":{"hello":"world"}}`
)

var schema = gqlparser.MustLoadSchema(&ast.Source{Input: `
	scalar Any
	type Query {
		hello: String, self: Query, echo(value: Any): String, read(value: Any): String, caller: String
		fail: String, crash: String, hangUp: String, extend(encodable: Boolean!): String
	}
	type Mutation { count: Int }
	type Subscription { tick: Int }
`})

type callerKey struct{}

// server is a handler on a small executor, and a record of what it did.
type server struct {
	graphql.ExecutableSchema
	handler http.Handler

	viewerID int64
	refusal  error
	cancel   context.CancelFunc
	admitted []int
	count    int
}

func newServer() *server {
	s := &server{viewerID: 1}
	exec := executor.New(s)
	exec.SetQueryCache(graphql.MapCache[*ast.QueryDocument]{})
	exec.Use(extension.AutomaticPersistedQuery{Cache: graphql.MapCache[string]{}})
	s.handler = gqlhttp.New(exec, func(r *http.Request, operations int) (ctx context.Context, err error) {
		s.admitted = append(s.admitted, operations)
		if s.refusal != nil {
			return nil, s.refusal
		}
		ctx, s.cancel = context.WithCancel(context.WithValue(r.Context(), callerKey{}, "ada"))
		return access.WithViewer(ctx, &access.Viewer{ID: s.viewerID}), nil
	})
	return s
}

func (*server) Schema() *ast.Schema { return schema }

func (s *server) Exec(context.Context) graphql.ResponseHandler {
	return func(ctx context.Context) *graphql.Response {
		data := s.object(ctx, graphql.GetOperationContext(ctx).Operation.SelectionSet)
		if ctx.Err() != nil {
			return nil
		}
		encoded, _ := json.Marshal(data)
		return &graphql.Response{Data: encoded}
	}
}

// object leaves deferred fields out of the response, as generated code does.
func (s *server) object(ctx context.Context, set ast.SelectionSet) map[string]any {
	object := map[string]any{}
	for _, field := range graphql.CollectFields(graphql.GetOperationContext(ctx), set, nil) {
		if !field.IsDeferred() {
			object[field.Alias] = s.resolve(ctx, field)
		}
	}
	return object
}

func (s *server) resolve(ctx context.Context, field graphql.CollectedField) any {
	args := field.ArgumentMap(graphql.GetOperationContext(ctx).Variables)
	switch field.Name {
	case "hello":
		return "world"
	case "self":
		return s.object(ctx, field.Selections)
	case "echo":
		return fmt.Sprintf("%T %[1]v", args["value"])
	case "read":
		return contentOf(args["value"])
	case "caller":
		return ctx.Value(callerKey{})
	case "count":
		s.count++
		return s.count
	case "fail":
		graphql.AddError(ctx, gqlerror.Errorf("it failed"))
	case "crash":
		panic("secret")
	case "hangUp":
		s.cancel()
	case "extend":
		var value any = "yes"
		if args["encodable"] == false {
			value = make(chan int)
		}
		graphql.RegisterExtension(ctx, "extended", value)
	}
	return nil
}

// contentOf joins the files within a value.
func contentOf(value any) (content string) {
	switch value := value.(type) {
	case graphql.Upload:
		data, _ := io.ReadAll(value.File)
		return string(data)
	case map[string]any:
		return contentOf(value["files"])
	case []any:
		for _, item := range value {
			content += contentOf(item)
		}
	}
	return content
}

func (s *server) do(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.handler.ServeHTTP(w, r)
	return w
}

func post(body string) *http.Request {
	return with(httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), "Content-Type", plainJSON)
}

// get takes the parameters as a name, its value, the next name and so on.
func get(params ...string) *http.Request {
	values := url.Values{}
	for i := 0; i < len(params); i += 2 {
		values.Set(params[i], params[i+1])
	}
	return getRaw(values.Encode())
}

func getRaw(query string) *http.Request {
	return httptest.NewRequest(http.MethodGet, "/?"+query, nil)
}

func with(r *http.Request, header, value string) *http.Request {
	r.Header.Set(header, value)
	return r
}

func batchOf(n int, operation string) string {
	return "[" + strings.Repeat(operation+",", n-1) + operation + "]"
}

// requestError returns the error of a response that must have one error and no data entry.
func requestError(t *testing.T, body []byte) *gqlerror.Error {
	t.Helper()
	var response graphql.Response
	require.NoError(t, json.Unmarshal(body, &response), "%s", body)
	require.Nil(t, response.Data)
	require.Len(t, response.Errors, 1)
	return response.Errors[0]
}
