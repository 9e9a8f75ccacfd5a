package gqlhttp_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/fault"
)

const (
	readOne = `{"query":"query($v:Any){read(value:$v)}","variables":{"v":null,"n":1,"list":[null]}}`
	mapOne  = `{"0":["variables.v"]}`
)

// formOf takes the parts as a name, its content, the next name and so on.
func formOf(parts ...string) *strings.Reader {
	var body strings.Builder
	for i := 0; i < len(parts); i += 2 {
		fmt.Fprintf(&body, "--edge\r\nContent-Disposition: form-data; name=%q\r\n\r\n%s\r\n", parts[i], parts[i+1])
	}
	return strings.NewReader(body.String() + "--edge--\r\n")
}

func withFile(content string) *strings.Reader {
	return formOf("operations", readOne, "map", mapOne, "0", content)
}

func postForm(body io.Reader) *http.Request {
	r := with(httptest.NewRequest(http.MethodPost, "/", body), "Content-Type", "multipart/form-data; boundary=edge")
	return with(r, "Apollo-Require-Preflight", "true")
}

// during is an empty stretch of a body, in which something happens.
type during func()

func (d during) Read([]byte) (int, error) { d(); return 0, io.EOF }

// interrupted is a request in the middle of whose file something happens.
func interrupted(event during) *http.Request {
	body := withFile(strings.Repeat("x", 1<<16))
	return postForm(io.MultiReader(io.LimitReader(body, 1<<15), event, body))
}

func TestFilesReachTheirPlacesAndLeaveNothingBehind(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	s := newServer()
	nested := `{"query":"query($v:Any){read(value:$v)}","variables":{"v":{"files":[null,null]}}}`
	w := s.do(postForm(formOf("operations", "["+readOne+","+nested+"]",
		"map", `{"a":["0.variables.v","1.variables.v.files.1"],"b":["1.variables.v.files.0"]}`,
		"b", "two", "a", "one")))

	assert.JSONEq(t, `[{"data":{"read":"one"}},{"data":{"read":"twoone"}}]`, w.Body.String())
	assert.Equal(t, []int{2, 0}, s.admitted)
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestMalformedFormsAreRefused(t *testing.T) {
	mapped := func(fileMap string) io.Reader { return formOf("operations", readOne, "map", fileMap, "0", "x") }
	half := strings.Repeat(" ", 1<<19)
	for name, c := range map[string]struct {
		body    io.Reader
		message string
	}{
		"empty":         {formOf(), "operations is missing"},
		"file first":    {formOf("0", "x", "operations", readOne), "operations is missing"},
		"no map":        {formOf("operations", readOne, "0", "x"), "map is missing"},
		"long head":     {formOf("operations", readOne+half, "map", mapOne+half), "1048576 bytes"},
		"map of text":   {mapped(`{"0":"variables.v"}`), "lists of paths"},
		"no path":       {mapped(`{"0":[]}`), "no path"},
		"ten files":     {mapped(`{"0":[],"1":[],"2":[],"3":[],"4":[],"5":[],"6":[],"7":[],"8":[],"9":[]}`), "at most 9"},
		"absent file":   {formOf("operations", readOne, "map", mapOne), "did not arrive"},
		"unmapped file": {mapped(`{}`), "not in map"},
		"file twice":    {formOf("operations", readOne, "map", mapOne, "0", "x", "0", "y"), "sent twice"},
		"cut file":      {io.LimitReader(withFile(half), 1<<18), "in full"},
	} {
		w := newServer().do(postForm(c.body))
		err := requestError(t, w.Body.Bytes())
		assert.Contains(t, err.Message, c.message, name)
		assert.Equal(t, "BAD_USER_INPUT", err.Extensions["code"], name)
	}
}

func TestAPathMustLeadToANull(t *testing.T) {
	requests := map[string]string{"": readOne, "0.": batchOf(1, readOne), "-1.": batchOf(1, readOne)}
	for _, path := range []string{
		"", "query", "variables", "variables.", "variables.n", "variables.absent", "variables.v.deeper",
		"variables.list", "variables.list.1", "variables.list.-1", "variables.list.x",
		"variables.list.99999999999999999999",
	} {
		for prefix, operations := range requests {
			body := formOf("operations", operations, "map", `{"0":["`+prefix+path+`"]}`, "0", "x")
			w := newServer().do(postForm(body))
			assert.Contains(t, requestError(t, w.Body.Bytes()).Message, "does not lead to a null", prefix+path)
		}
	}
}

func TestARefusedFileIsNotReadToItsEnd(t *testing.T) {
	const readAhead = 8 << 10
	file := strings.Repeat("x", gqlhttp.MaxFileBytes+1<<20)
	for status, c := range map[int]struct {
		prepare func(*server, *http.Request)
		mayRead int64
	}{
		400: {func(_ *server, r *http.Request) { r.Header.Del("Apollo-Require-Preflight") }, 0},
		401: {func(s *server, _ *http.Request) { s.viewerID = 0 }, readAhead},
		429: {func(s *server, _ *http.Request) { s.refusal = fault.RateLimited(time.Second, "slow down") }, readAhead},
		413: {func(*server, *http.Request) {}, gqlhttp.MaxFileBytes + readAhead},
	} {
		s, body := newServer(), withFile(file)
		r := postForm(body)
		c.prepare(s, r)
		w := s.do(r)
		assert.Equal(t, status, w.Code)
		assert.Equal(t, "close", w.Header().Get("Connection"))
		assert.LessOrEqual(t, body.Size()-int64(body.Len()), c.mayRead, status)
	}
}

func TestTheTimeForOperationsStartsOnceTheFilesAreIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newServer().do(interrupted(func() { time.Sleep(5 * time.Minute) }))
		assert.Contains(t, w.Body.String(), `{"data":{"read":"xxx`)
	})
}

func TestASignInThatEndsDuringAnUploadRunsNothing(t *testing.T) {
	s := newServer()
	w := s.do(interrupted(func() { s.refusal = fault.Unauthenticated("this sign-in has ended") }))
	assert.Equal(t, http.StatusUnauthorized, w.Code)
}
