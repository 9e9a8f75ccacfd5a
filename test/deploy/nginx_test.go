//go:build unix

package deploy

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
)

const post = `mutation($text: String!) { createTweet(createTweetInput: {content: $text}) { id } }`

func TestTwoNodesBehindNginx(t *testing.T) {
	need(t, "nginx", "redis-server")
	s := startStack(t)
	t.Run("streams are not buffered", s.streams)
	t.Run("requests have one id and no way to the metrics", s.identifiers)
	picture := s.upload(t)
	t.Run("every metric that is used is exported", s.metrics)
	t.Run("a rolling restart drops nothing", s.rollingRestart)

	// With no node to reach, Nginx has errors to log.
	for _, node := range s.nodes {
		require.NoError(t, node.cmd.Process.Kill())
		_ = node.cmd.Wait()
	}
	assert.Equal(t, http.StatusBadGateway, s.ada.WithHeader("Referer", "http://example.org/?token=zebra").Fetch(picture).Status)
	s.ada.Request(http.MethodGet, "/graphql?query=zebra", nil)
	s.nginx.stop(syscall.SIGTERM)
	_, signature, _ := strings.Cut(picture, "=")
	log := s.nginx.log()
	assert.Contains(t, log, `"path":"/image/`)
	for _, private := range []string{signature, "zebra", "Bearer", "eyJ", "correct horse"} {
		assert.NotContains(t, log, private)
	}
}

func (s *stack) streams(t *testing.T) {
	browser := s.ada.For(t).WithHeader("Origin", s.ada.URL)
	for _, transport := range apptest.Transports {
		stream := browser.Subscribe(transport, `subscription { tweetAdded { content } }`, nil)
		for i := range 2 { // the nodes take turns
			text := fmt.Sprint("zebra ", transport, i)
			browser.Do(post, apptest.Vars{"text": text})
			assert.Equal(t, text, stream.Next().Get("tweetAdded.content").String())
		}
		stream.Close()
	}
}

func (s *stack) identifiers(t *testing.T) {
	ids := s.ada.For(t).WithHeader("X-Request-Id", "forged").Send(`{ me { id } }`, nil).Header.Values("X-Request-Id")
	require.Len(t, ids, 1)
	assert.Regexp(t, "^[0-9a-f]{32}$", ids[0])
	assert.Equal(t, "200", gjson.Get(awaitLine(t, ids[0], s.nginx), "node_status").String())
	assert.Equal(t, "/graphql", gjson.Get(awaitLine(t, ids[0], s.nodes[:]...), "path").String())
	for _, path := range []string{"/metrics", "/debug/pprof/"} {
		assert.NotContains(t, s.anyone.For(t).Request(http.MethodGet, path, nil).Body, "goroutine")
	}
}

// upload sends a picture that is over Nginx's own limit of 1 MB, and gives its signed URL.
func (s *stack) upload(t *testing.T) string {
	noise := image.NewGray(image.Rect(0, 0, 1200, 1200))
	_, _ = rand.Read(noise.Pix)
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, noise))
	require.Greater(t, file.Len(), 1<<20)
	url := s.ada.Upload(file.Bytes(), "").Get("url").String()
	for range s.nodes {
		assert.Equal(t, http.StatusOK, s.anyone.Fetch(url).Status)
	}
	return url
}

func (s *stack) metrics(t *testing.T) {
	s.anyone.For(t).Fails("UNAUTHENTICATED", post, apptest.Vars{"text": "an error, to be counted"})
	var exported string
	for _, monitor := range s.monitors {
		page := apptest.NewClient(t, "http://"+monitor).Request(http.MethodGet, "/metrics", nil).Body
		exported += page
		if lint := exec.Command("promtool", "check", "metrics"); lint.Err == nil {
			lint.Stdin = strings.NewReader(page)
			output, err := lint.CombinedOutput()
			assert.NoError(t, err, string(output))
		}
	}
	used := read(t, "deploy/prometheus/alerts.yml") + strings.Join(dashboardQueries(t), "\n")
	selectors := regexp.MustCompile(`\b((?:pharos|go|process)_\w+)(\{[^}]*\})?`).FindAllStringSubmatch(used, -1)
	require.Greater(t, len(selectors), 20)
	for _, selector := range selectors {
		series := strings.Join(regexp.MustCompile(`(?m)^`+selector[1]+`[{ ].*`).FindAllString(exported, -1), "\n")
		assert.NotEmpty(t, series, selector[1])
		for _, label := range regexp.MustCompile(`(\w+)!?=("[^"]*")`).FindAllStringSubmatch(selector[2], -1) {
			if label[1] != "job" { // Prometheus adds it
				assert.Contains(t, series, label[1]+"="+label[2], selector[0])
			}
		}
	}
}

func (s *stack) rollingRestart(t *testing.T) {
	ada := s.ada.For(t)
	var clients sync.WaitGroup
	var reads, writes atomic.Int64
	var stopped atomic.Bool
	finish := func() { stopped.Store(true); clients.Wait() }
	defer finish()
	for i := range 8 {
		clients.Go(func() {
			for ; !stopped.Load(); time.Sleep(5 * time.Millisecond) {
				var answer apptest.Response
				if i%2 == 0 {
					answer = ada.Send(post, apptest.Vars{"text": fmt.Sprint("post ", writes.Add(1), ".")})
				} else {
					answer = ada.Send(`{ paginateTweets(limit: 5) { nodes { content } } }`, nil)
					reads.Add(1)
				}
				if !assert.True(t, answer.Status == http.StatusOK && !answer.Get("errors").Exists(), "%+v", answer) {
					return
				}
			}
		})
	}
	for i, node := range s.nodes {
		node.stop(syscall.SIGTERM)
		s.startNode(i)
	}
	require.False(t, t.Failed(), "the clients have given up")
	awaitLine(t, `"path":"/graphql"`, s.nodes[1])
	finish()

	stored := map[string]int{}
	for _, text := range regexp.MustCompile(`"post \d+\."`).FindAllString(ada.Request(http.MethodGet, "/download", nil).Body, -1) {
		stored[text]++
	}
	for n := range writes.Load() {
		require.Equal(t, 1, stored[fmt.Sprint(`"post `, n+1, `."`)], "copies of post %d", n+1)
	}
	t.Logf("%d reads and %d writes", reads.Load(), writes.Load())
}
