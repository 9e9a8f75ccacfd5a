//go:build linux

package chaos

import (
	"fmt"
	"net/mail"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
)

// The people. The reader is the one who is let in and shut out, and those with a career come after the authors.
const (
	reader = iota + 1
	admin
	prober
	firstAuthor

	authors     = 4
	firstCareer = firstAuthor + authors
	people      = firstCareer + 100
)

// subscribers have verified addresses, and so get announcements by e-mail.
var subscribers = []int{reader, prober}

// site is Pharos and all that it depends on.
type site struct {
	t      *testing.T
	binary string
	env    []string
	// parts has every process by name.
	parts   map[string]*process
	nodes   []*process
	tokens  []string // by user id
	letters func() []letter
}

type letter struct{ to, subject string }

func addressOf(user int) string { return fmt.Sprintf("user%d@example.org", user) }

func newSite(t *testing.T, binary, dataDir string) *site {
	return &site{t: t, binary: binary, parts: map[string]*process{}, env: []string{
		"PHAROS_DATA_DIR=" + dataDir, "PHAROS_PUBLIC_URL=https://pharos.example.org",
		"PHAROS_RATE_LIMIT=100000", // not off, so that every request asks Redis
	}}
}

// fullStack is two nodes, a worker and a mailer on every service.
func fullStack(t *testing.T, binary string) *site {
	s := newSite(t, binary, t.TempDir())
	s.use(startRabbitMQ, startRedis, startMinIO, startMailpit, startEmbedder)
	if _, err := exec.LookPath("qdrant"); err == nil {
		s.use(startQdrant)
	} else {
		t.Log("qdrant is not on PATH, so it is left out")
	}
	s.use(startMySQL)
	s.populate()
	s.serve("node", "--no-worker")
	s.serve("other node", "--no-worker")
	for _, name := range []string{"worker", "mailer"} {
		s.parts[name] = launch(t, name, "", s.env, binary, name)
	}
	s.letters = func() []letter { return mailpitLetters(t, s.parts["SMTP"]) }
	return s
}

// embedded is `pharos serve` on its data directory. The embedding service stands in for the model's download.
func embedded(t *testing.T, binary, dataDir string) *site {
	s := newSite(t, binary, dataDir)
	s.use(startEmbedder)
	s.populate()
	s.serve("node")
	s.letters = func() (letters []letter) {
		files, err := filepath.Glob(filepath.Join(dataDir, "mail", "*.eml"))
		require.NoError(t, err)
		for _, file := range files {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			message, err := mail.ReadMessage(strings.NewReader(string(text)))
			require.NoError(t, err)
			letters = append(letters, letter{strings.Trim(message.Header.Get("To"), "<>"), message.Header.Get("Subject")})
		}
		return letters
	}
	return s
}

func (s *site) use(services ...func(*testing.T) (*process, string)) {
	for _, start := range services {
		p, setting := start(s.t)
		s.parts[p.name], s.env = p, append(s.env, setting)
	}
}

func (s *site) serve(name string, flags ...string) {
	address, _ := freeAddress(s.t)
	node := launch(s.t, name, address, s.env, append([]string{s.binary, "serve", "--listen", address}, flags...)...)
	node.awaitPort()
	s.parts[name], s.nodes = node, append(s.nodes, node)
}

func (s *site) populate() {
	for _, part := range s.parts {
		part.awaitPort()
	}
	var lines strings.Builder
	command := []string{s.binary, "token"}
	for id := 1; id <= people; id++ {
		fmt.Fprintf(&lines, `{"type":"user","id":%d,"userName":"user%d","email":%q,"isAdmin":%t,"emailVerified":%t}`+"\n",
			id, id, addressOf(id), id == admin, id == reader || id == prober)
		command = append(command, strconv.Itoa(id))
	}
	file := filepath.Join(s.t.TempDir(), "people.jsonl")
	require.NoError(s.t, os.WriteFile(file, []byte(lines.String()), 0o600))
	run(s.t, s.env, s.binary, "import", file)
	s.tokens = append([]string{""}, strings.Fields(run(s.t, s.env, command...))...)
}

// binaries is a folder that lasts for the whole run.
var binaries string

// build compiles Pharos as `make build` does, with any further tags. Go leaves a binary that is up to date alone.
func build(t *testing.T, tags ...string) string {
	if *given != "" && len(tags) == 0 {
		return *given
	}
	binary, err := testenv.Binary(binaries, tags...)
	require.NoError(t, err)
	return binary
}
