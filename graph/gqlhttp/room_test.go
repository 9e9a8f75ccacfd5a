package gqlhttp_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/graph/gqlhttp"
)

// whileUploading does something in the middle of count uploads of unknown length, each from the user that it is given.
func whileUploading(t *testing.T, s *server, count int, sender func(upload int) int64, do func()) {
	if count == 0 {
		do()
		return
	}
	s.viewerID = sender(count)
	w := s.do(interrupted(func() { whileUploading(t, s, count-1, sender, do) }))
	require.Equal(t, http.StatusOK, w.Code)
}

func assertNoRoom(t *testing.T, s *server, message string) {
	t.Helper()
	body := withFile(strings.Repeat("x", 1<<20))
	w := s.do(postForm(io.MultiReader(body)))
	assert.Equal(t, http.StatusTooManyRequests, w.Code)
	assert.NotEmpty(t, w.Header().Get("Retry-After"))
	assert.Contains(t, requestError(t, w.Body.Bytes()).Message, message)
	assert.GreaterOrEqual(t, body.Len(), 1<<20-8<<10, "the file is left unread")
}

func TestUploadsAtOnceAreLimitedForEachUser(t *testing.T) {
	s := newServer()
	whileUploading(t, s, gqlhttp.MaxUploadsAtOnce, func(int) int64 { return 1 }, func() {
		assertNoRoom(t, s, "more than 12 uploads at once")
		s.viewerID = 2
		assert.Equal(t, http.StatusOK, s.do(postForm(withFile("x"))).Code)
	})
	s.viewerID = 1
	assert.Equal(t, http.StatusOK, s.do(postForm(withFile("x"))).Code)
}

func TestSpoolSpaceIsLimitedForTheNode(t *testing.T) {
	const uploadsThatFit = gqlhttp.MaxSpoolBytes / gqlhttp.MaxFileBytes
	s := newServer()
	for range 2 { // the second round needs all the room back
		whileUploading(t, s, uploadsThatFit, func(upload int) int64 { return int64(upload) }, func() {
			for range gqlhttp.MaxUploadsAtOnce + 1 { // a refusal uses up none of the sender's own share
				assertNoRoom(t, s, "no room for more uploads")
			}
			assert.Equal(t, http.StatusOK, s.do(postForm(withFile("x"))).Code, "a known length needs only that much")
		})
	}
}

func TestOneUserCannotFillTheSpool(t *testing.T) {
	assert.Less(t, int64(gqlhttp.MaxUploadsAtOnce*gqlhttp.MaxFiles*gqlhttp.MaxFileBytes), int64(gqlhttp.MaxSpoolBytes))
}
