package limits

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sendRaw reads the answer while it writes, as it must of a server that refuses halfway and hangs up.
func (s *server) sendRaw(head string, body ...io.Reader) response {
	conn, err := new(net.Dialer).DialContext(s.t.Context(), "tcp", strings.TrimPrefix(s.URL, "http://"))
	require.NoError(s.t, err)
	defer conn.Close()
	head += "\r\nHost: localhost\r\nAuthorization: Bearer " + s.token + "\r\n\r\n"
	go func() { _, _ = io.Copy(conn, io.MultiReader(strings.NewReader(head), io.MultiReader(body...))) }()
	answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(s.t, err)
	defer answer.Body.Close()
	text, _ := io.ReadAll(answer.Body) // what is missing fails the checks on it
	return response{Status: answer.StatusCode, Body: string(text)}
}

type endlessSpaces struct{}

func (endlessSpaces) Read(into []byte) (int, error) {
	return copy(into, bytes.Repeat([]byte(" "), len(into))), nil
}

func spaces(count int) io.Reader { return io.LimitReader(endlessSpaces{}, int64(count)) }

func TestRequests(t *testing.T) {
	s := start(t, 0, tweets("tweet", 1, 1, 1, `"content":"`+strings.Repeat("👨‍👩‍👧‍👦", 20_000)+`"`))
	defer s.finish()
	const post, body = "POST /graphql HTTP/1.1\r\nContent-Type: application/json\r\n", `{"query":"{me{id}}"}`
	s.holds("body", 1<<20, 2e9, func(size int) response {
		return s.sendRaw(fmt.Sprint(post, "Content-Length: ", size), strings.NewReader(body), spaces(size-len(body)))
	})
	s.holds("body of no stated length", 1<<20, 2e9, func(size int) response {
		return s.sendRaw(post+"Transfer-Encoding: chunked",
			strings.NewReader(fmt.Sprintf("%x\r\n%s", size, body)), spaces(size-len(body)), strings.NewReader("\r\n0\r\n\r\n"))
	})
	get := func(size int) response {
		const query = "query={me{id}}"
		return s.sendRaw("GET /graphql?" + query + strings.Repeat("+", size-len(query)) + " HTTP/1.1")
	}
	s.holds("URL", 1<<20, 1<<20+50_000, get)
	assert.Equal(t, http.StatusRequestHeaderFieldsTooLarge, s.quickly("URL", func() response { return get(50 << 20) }).Status)
	s.holds("batch", 20, 45_000, func(size int) response {
		answer := s.Request(http.MethodPost, "/graphql", []byte("["+strings.Repeat(body+",", size-1)+body+"]"))
		if last := answer.Get(fmt.Sprint(size - 1)); last.Exists() {
			answer.Body = last.Raw
		}
		return answer
	})
	s.refuses("nested JSON", badInput, "", func() response {
		return s.Request(http.MethodPost, "/graphql", []byte(`{"query":"{me{id}}","variables":{"v":`+strings.Repeat("[", 1e6)))
	})

	s.holds("tokens", 15_000, 400_000, func(size int) response {
		return s.Send("{ me {"+strings.Repeat(" id", 5)+strings.Repeat(" #\n", min(size, 200_000)-10)+"} }", nil)
	})
	s.holds("depth", 20, 100_000, func(size int) response {
		return s.Send(`{ tweet(id: 1) {`+strings.Repeat("parent{", size-2)+"id"+strings.Repeat("}", size), nil)
	})
	s.holds("aliases", 1000, 50_000, func(size int) response { return s.Send("{ me {"+repeated(size, "a#: id")+"} }", nil) })
	s.holds("cost", 200_000, 200_800, func(cost int) response { // a mutation costs 2,000, and __typename 1
		const mutation = "a#: markAllNotificationsRead"
		return s.Send("mutation {"+repeated(cost/2000, mutation)+strings.Repeat(" __typename", cost%2000)+"}", nil)
	})
	s.refuses("cost of nested lists", badInput, 200_000, func() response {
		return s.Send(`{ tweet(id: 1) {`+strings.Repeat("replies(limit: 100) { nodes {", 9)+"id"+strings.Repeat("}", 20), nil)
	})

	halfMegabytes := func(count, aliases int) response {
		return s.Send(`query($ids: [ID!]!) { tweets(ids: $ids) {`+repeated(aliases, "a#: content")+`} }`,
			vars{"ids": slices.Repeat([]string{tweetID(1)}, count)})
	}
	s.accepts("answer", halfMegabytes(67, 1))
	s.refuses("answer just past", badInput, "32 MB", func() response { return halfMegabytes(68, 1) })
	s.refuses("answer of 15 GB", badInput, "32 MB", func() response { return halfMegabytes(1000, 30) })

	ids := strings.Repeat(`\"`+tweetID(1)+`\" `, 67)
	largest := `{"query":"{ tweets(ids: [` + ids + `]) { content } }"}`
	batch := s.Request(http.MethodPost, "/graphql", []byte("["+strings.Repeat(largest+",", 19)+largest+"]"))
	assert.EqualValues(t, 20, batch.Get("#").Int()) // on a busy machine the last ones run out of time, and say so
}

func TestImportLines(t *testing.T) {
	s := start(t, 0)
	defer s.finish()
	line := func(size int) string {
		const user = `{"type":"user","id":2,"userName":"ben"}`
		return user + strings.Repeat(" ", size-len(user)) + "\r\n"
	}
	output, err := s.tryImport(line(64 << 20))
	require.NoError(t, err, output)
	for cause, text := range map[string]string{
		"line 1: it is over 64 MB": line(64<<20 + 1),
		"line 2: it is over 64 MB": "\n" + line(200<<20),
		"not valid JSON":           `{"a":` + strings.Repeat("[", 60<<20),
		"too long":                 tweets("tweet", 1, 1, 1, `"content":"`+strings.Repeat("#a ", 20<<20)+`"`),
		"unknown key":              `{"type":"user","` + strings.Repeat("a", 60<<20) + `":1}`,
	} {
		output, err := s.tryImport(text)
		assert.True(t, err != nil && strings.Contains(output, cause) && len(output) < 1000, "%s: %.300s", cause, output)
	}
}

func TestASearchThatPassesOverTooMuch(t *testing.T) {
	const nearMiss = `"content":"data big"`
	s := start(t, 0, tweets("tweet", 1, 1, 19_999, nearMiss))
	defer s.finish()
	index := func(lines string) {
		cmd := s.command("import", "--index", "-")
		cmd.Stdin = strings.NewReader(lines)
		require.NoError(t, cmd.Run())
	}
	search := func() response { return s.Send(`{ searchTweets(query: "\"big data\"") { hasNextPage } }`, nil) }
	index("")
	s.accepts("search", search())
	index(tweets("tweet", 1, 20_000, 20_500, nearMiss))
	s.refuses("search", badInput, "", search)
}
