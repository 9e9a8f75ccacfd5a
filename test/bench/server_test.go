package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/testenv"
)

// bareBodyVariable turns the test binary into the bare server, which answers every request with the variable's value.
const bareBodyVariable = "PHAROS_BENCH_BARE_BODY"

func TestMain(m *testing.M) {
	if body := os.Getenv(bareBodyVariable); body != "" {
		log.Fatal(serveBare([]byte(body)))
	}
	m.Run()
}

func serveBare(body []byte) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, `{"api":"http://%s/graphql"}`+"\n", listener.Addr())
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body)
	}))
}

// server is something to measure: its address, and the processes whose CPU counts.
type server struct {
	url  string
	pids []int
}

// start runs a server, and reads its address from its log.
func start(b *testing.B, command *exec.Cmd, helpers ...int) server {
	logged, err := command.StderrPipe()
	require.NoError(b, err)
	require.NoError(b, command.Start())
	b.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		_ = command.Wait()
	})
	lines := bufio.NewReader(logged)
	var line string
	for !gjson.Get(line, "api").Exists() {
		next, err := lines.ReadString('\n')
		require.NoError(b, err, line)
		line = next
	}
	go func() { _, _ = io.Copy(os.Stderr, lines) }()
	return server{url: gjson.Get(line, "api").String(), pids: append([]int{command.Process.Pid}, helpers...)}
}

func startBare(b *testing.B, body string) server {
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), bareBodyVariable+"="+body)
	return start(b, command)
}

func (s server) cpu(b *testing.B) (total time.Duration) {
	for _, pid := range s.pids {
		total += time.Duration(stat(b, pid).CPUTime() * float64(time.Second))
	}
	return total
}

// settle waits until the worker has caught up, and gives the CPU that it took.
func (s server) settle(b *testing.B) time.Duration {
	const writeBackPeriod, idle = 5, 40 * time.Millisecond
	start := s.cpu(b)
	for seconds, before := 1, start; ; seconds++ {
		time.Sleep(time.Second)
		now := s.cpu(b)
		if seconds > writeBackPeriod && now-before < idle {
			return now - start
		}
		before = now
	}
}

func stat(b *testing.B, pid int) procfs.ProcStat {
	process, err := procfs.NewProc(pid)
	require.NoError(b, err)
	found, err := process.Stat()
	require.NoError(b, err)
	return found
}

// installation is the binary with its stores, and otherwise default settings: the rate limiter is on.
type installation struct {
	binary  string
	env     []string
	helpers []int
}

func build(b *testing.B) string {
	binary, err := testenv.Binary(b.TempDir())
	require.NoError(b, err)
	return binary
}

func install(b *testing.B, binary, backEnd string) installation {
	i := installation{binary: binary}
	i.env = append(os.Environ(), "PHAROS_DATA_DIR="+b.TempDir(), "PHAROS_LISTEN=127.0.0.1:0",
		"PHAROS_MYSQL_DSN=", "PHAROS_REDIS_URL=")
	if backEnd == "mysql" {
		redis := testenv.Redis(b)
		mysql, err := strconv.Atoi(os.Getenv("PHAROS_TEST_MYSQL_PID"))
		require.NoError(b, err)
		i.env = append(i.env, "PHAROS_MYSQL_DSN="+testenv.MySQL(b), "PHAROS_REDIS_URL="+redis.URL())
		i.helpers = []int{mysql, redis.PID()}
	}
	return i
}

func (i installation) command(args ...string) *exec.Cmd {
	command := exec.Command(i.binary, args...)
	command.Env = i.env
	return command
}

// load imports a file, and gives the time that took and the most memory that it held.
func (i installation) load(b *testing.B, file string) (elapsed time.Duration, peakBytes uint64) {
	var output bytes.Buffer
	command := i.command("import", file)
	command.Stdout, command.Stderr = &output, &output
	started := time.Now()
	require.NoError(b, command.Start())
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	// The figure that wait gives would start from this process's own size, which a fork inherits.
	for {
		select {
		case err := <-ended:
			require.NoError(b, err, output.String())
			return time.Since(started), peakBytes
		case <-time.After(50 * time.Millisecond):
			peakBytes = max(peakBytes, peakMemory(command.Process.Pid))
		}
	}
}

// index has search and trends take in what has been loaded, and gives the time that took.
func (i installation) index(b *testing.B) time.Duration {
	started := time.Now()
	output, err := i.command("import", "--index", os.DevNull).CombinedOutput()
	require.NoError(b, err, string(output))
	return time.Since(started)
}

// peakMemory is zero for a process that has ended.
func peakMemory(pid int) uint64 {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0
	}
	status, _ := process.NewStatus()
	return status.VmHWM
}

// tokens are by user id.
func (i installation) tokens(b *testing.B) []string {
	args := []string{"token"}
	for id := 1; id <= userCount; id++ {
		args = append(args, strconv.Itoa(id))
	}
	output, err := i.command(args...).Output()
	require.NoError(b, err)
	return append([]string{""}, strings.Fields(string(output))...)
}
