package limits

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/testenv"
)

const (
	// memoryKB caps all that the process may write to. Past it, the process dies.
	memoryKB = 1536 << 10
	// refusalSeconds is the most CPU for a refusal. Unlike the time on the clock, it holds on a busy machine.
	refusalSeconds = 2.0
	patience       = 5 * time.Minute

	badInput, rateLimited = "BAD_USER_INPUT", "RATE_LIMITED"
)

type (
	vars     = apptest.Vars
	response = apptest.Response
)

var (
	wanted = flag.Bool("limits", false, "try the limits on a server process")
	binary string
)

func TestMain(m *testing.M) {
	if flag.Parse(); !*wanted {
		return
	}
	dir, err := os.MkdirTemp("", "pharos-limits-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if binary, err = testenv.Binary(dir); err != nil {
		panic(err)
	}
	m.Run()
}

// server is a process on SQLite. Its Client is user 1, an administrator.
type server struct {
	*apptest.Client
	t       *testing.T
	dir     string
	token   string
	process procfs.Proc
}

func (s *server) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(cancel)
	capped := fmt.Sprintf(`ulimit -d %d && exec "$0" "$@"`, memoryKB)
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", capped, binary}, args...)...)
	cmd.Dir, cmd.Env = s.dir, []string{"TMPDIR=" + s.dir, "PHAROS_MODEL_DIR=" + s.t.TempDir(), "GOMAXPROCS=2"}
	return cmd
}

func (s *server) tryImport(lines string) (output string, err error) {
	cmd := s.command("import", "-")
	cmd.Stdin = strings.NewReader(lines)
	said, err := cmd.CombinedOutput()
	return string(said), err
}

// start serves user 1 and these lines, with no worker, whose CPU would be taken for that of requests.
func start(t *testing.T, rateLimit int, lines ...string) *server {
	s := &server{t: t, dir: t.TempDir()}
	output, err := s.tryImport(`{"type":"user","id":1,"userName":"ada","isAdmin":true}` + "\n" + strings.Join(lines, "\n"))
	require.NoError(t, err, output)
	token, err := s.command("token", "1").Output()
	require.NoError(t, err)
	s.token = strings.TrimSpace(string(token))

	log, err := os.Create(filepath.Join(s.dir, "log"))
	require.NoError(t, err)
	defer log.Close()
	logged := func() string { text, _ := os.ReadFile(log.Name()); return string(text) }
	cmd := s.command("serve", "--listen=127.0.0.1:0", "--no-worker", fmt.Sprint("--rate-limit=", rateLimit))
	cmd.Stderr = log
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() { // the end of the test has killed it
			t.Logf("%.3000s", logged())
		}
	})
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	require.Eventually(t, func() bool { return address.MatchString(logged()) }, time.Minute, 50*time.Millisecond)
	s.Client = apptest.NewClient(t, address.FindString(logged())).WithToken(s.token)
	s.process, err = procfs.NewProc(cmd.Process.Pid)
	require.NoError(t, err)
	return s
}

// finish checks that the server is still up.
func (s *server) finish() {
	require.Equal(s.t, http.StatusOK, s.Request(http.MethodGet, "/readyz", nil).Status)
	status, err := s.process.NewStatus()
	require.NoError(s.t, err)
	s.t.Logf("peak memory: %d MB", status.VmHWM>>20)
}

func (s *server) cpu() float64 {
	stat, err := s.process.Stat()
	require.NoError(s.t, err)
	return stat.CPUTime()
}

// quickly runs what must not cost the server much.
func (s *server) quickly(what string, try func() response) response {
	s.t.Helper()
	before := s.cpu()
	answer := try()
	spent := s.cpu() - before
	if assert.Less(s.t, spent, refusalSeconds, "seconds of CPU for %s", what); spent > refusalSeconds/10 {
		s.t.Logf("%s: %.2f s of CPU", what, spent)
	}
	return answer
}

func (s *server) accepts(what string, answer response) {
	s.t.Helper()
	assert.True(s.t, answer.Get("data").Exists() && answer.Code() == "", "%s: %.300s", what, answer.Body)
}

// refuses wants a quick, short refusal whose message names the cause.
func (s *server) refuses(what, code string, cause any, try func() response) {
	s.t.Helper()
	answer := s.quickly(what, try)
	message := answer.Get("errors.0.message").Str
	assert.Equal(s.t, code, answer.Code(), "%s: %.300s", what, answer.Body)
	assert.True(s.t, strings.Contains(message, fmt.Sprint(cause)) && len(message) < 300, "%s: %.300s", what, message)
}

// holds tries a size at its limit, just past it and far past it.
func (s *server) holds(what string, limit, far int, try func(size int) response) {
	s.t.Helper()
	s.accepts(what, try(limit))
	s.refuses(what+" just past", badInput, limit, func() response { return try(limit + 1) })
	s.refuses(what+" far past", badInput, "", func() response { return try(far) })
}

// series writes a text for each number from first to last, which stands for each # in it.
func series(first, last int, text string) (texts []string) {
	for n := first; n <= last; n++ {
		texts = append(texts, strings.ReplaceAll(text, "#", fmt.Sprint(n)))
	}
	return texts
}

func repeated(count int, text string) string { return strings.Join(series(1, count, text), " ") }

func users(first, last int) string {
	return strings.Join(series(first, last, `{"type":"user","id":#,"userName":"user#"}`), "\n")
}

func tweetID(n int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", n) }

// tweets are lines by one author, with more keys.
func tweets(kind string, author, first, last int, more string) string {
	var lines strings.Builder
	for n := first; n <= last; n++ {
		fmt.Fprintf(&lines, `{"type":%q,"id":%q,"authorId":%d,%s}`+"\n", kind, tweetID(n), author, more)
	}
	return lines.String()
}
