//go:build unix

package deploy

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/testenv"
)

const patience = 2 * time.Minute

// process keeps its output in a file.
type process struct {
	t    *testing.T
	cmd  *exec.Cmd
	path string
}

func newProcess(t *testing.T, name string, args ...string) *process {
	p := &process{t: t, cmd: exec.CommandContext(context.Background(), name, args...), path: filepath.Join(t.TempDir(), "log")}
	output, err := os.OpenFile(p.path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	require.NoError(t, err)
	p.cmd.Stdout, p.cmd.Stderr = output, output
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Nginx has workers
	t.Cleanup(func() {
		if p.cmd.Process != nil && p.cmd.ProcessState == nil {
			_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
			_ = p.cmd.Wait()
		}
		_ = output.Close()
	})
	return p
}

func (p *process) log() string {
	content, _ := os.ReadFile(p.path)
	return string(content)
}

// start returns once the process says at this address that it is ready.
func (p *process) start(address string) {
	require.NoError(p.t, p.cmd.Start())
	client := http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if response, err := client.Get("http://" + address + "/readyz"); err == nil {
			if _ = response.Body.Close(); response.StatusCode == http.StatusOK {
				return
			}
		}
	}
	require.FailNow(p.t, "never ready", p.log())
}

func (p *process) stop(signal syscall.Signal) {
	require.NoError(p.t, p.cmd.Process.Signal(signal))
	require.NoError(p.t, p.cmd.Wait(), p.log())
}

// freeAddress is below the ports that the kernel hands out, so that no connection takes it while its node restarts.
func freeAddress(t *testing.T) string {
	for {
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", 10_000+rand.N(10_000))); err == nil {
			require.NoError(t, listener.Close())
			return listener.Addr().String()
		}
	}
}

// nginxCommand has the committed nginx.conf, with other contents for the two files that it includes.
func nginxCommand(t *testing.T, site, nodes string, args ...string) *process {
	dir, directives := t.TempDir(), "daemon off;"
	if os.Geteuid() == 0 {
		directives += " user root;" // or its workers could not enter the directory
	}
	write(t, dir, "site.conf", site)
	write(t, dir, "nodes.conf", nodes)
	path := write(t, dir, "nginx.conf", read(t, "deploy/nginx/nginx.conf"))
	return newProcess(t, "nginx", append(args, "-p", dir, "-c", path, "-e", "stderr", "-g", directives)...)
}

// stack is Nginx in front of two nodes, with Redis, on SQLite or on the MySQL of scripts/with-services.
type stack struct {
	t                   *testing.T
	binary              string
	env                 []string
	addresses, monitors [2]string
	nodes               [2]*process
	nginx               *process
	// anyone and ada are clients of Nginx.
	anyone, ada *apptest.Client
}

func startStack(t *testing.T) *stack {
	binary, err := testenv.Binary(t.TempDir())
	require.NoError(t, err)
	s := &stack{t: t, binary: binary}
	store, redis := apptest.NewSite(t).Store, freeAddress(t)
	if !testenv.HasServices() {
		_, port, _ := net.SplitHostPort(redis)
		require.NoError(t, newProcess(t, "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "").cmd.Start())
		store.RedisURL = "redis://" + redis
	}
	s.env = []string{
		"PHAROS_DATA_DIR=" + store.DataDir, "PHAROS_MYSQL_DSN=" + store.MySQLDSN, "PHAROS_REDIS_URL=" + store.RedisURL,
		"PHAROS_MODEL_DIR=" + store.ModelDir, "PHAROS_TRUSTED_PROXIES=127.0.0.1", "PHAROS_RATE_LIMIT=0",
		"PHAROS_PASSWORD_COST=10", "PHAROS_LOG_LEVEL=debug",
	}

	var nodes string
	servers := regexp.MustCompile(`(?m)^server \S+ resolve(.*)`).FindAllStringSubmatch(read(t, "deploy/nginx/nodes.conf"), -1)
	for i := range s.nodes {
		s.addresses[i], s.monitors[i] = freeAddress(t), freeAddress(t)
		s.startNode(i)
		nodes += "server " + s.addresses[i] + servers[i][1] + "\n"
	}
	front := freeAddress(t)
	s.nginx = nginxCommand(t, "listen "+front+";", nodes)
	s.nginx.start(front)

	s.anyone = apptest.NewClient(t, "http://"+front)
	s.ada = s.anyone.WithToken(s.anyone.Do(`mutation {
		register(input: {userName: "ada", email: "ada@example.org", password: "correct horse"}) { token }
	}`, nil).Get("register.token").String())
	return s
}

func (s *stack) startNode(i int) {
	s.nodes[i] = newProcess(s.t, s.binary, "serve", "--listen", s.addresses[i], "--metrics-listen", s.monitors[i])
	s.nodes[i].cmd.Env = s.env
	s.nodes[i].start(s.addresses[i])
}

// awaitLine gives the first line of these processes' logs that holds text.
func awaitLine(t *testing.T, text string, processes ...*process) (found string) {
	t.Helper()
	require.Eventually(t, func() bool {
		for _, p := range processes {
			for found = range strings.Lines(p.log()) {
				if strings.Contains(found, text) {
					return true
				}
			}
		}
		return false
	}, patience, 20*time.Millisecond, text)
	return found
}
