package testenv

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/qdrant/go-client/qdrant"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	qdrantVariable = "PHAROS_TEST_QDRANT_URL"
	qdrantProgram  = "qdrant"
	qdrantPatience = time.Minute
)

// HasQdrant reports whether a Qdrant server is named in $PHAROS_TEST_QDRANT_URL, or can be started from PATH.
func HasQdrant() bool {
	_, err := exec.LookPath(qdrantProgram)
	return err == nil || os.Getenv(qdrantVariable) != ""
}

// Qdrant returns a URL with a collection prefix of the test's own, whose collections go when the test ends. Unless a
// server is named, it starts one for the test. It skips the test without either.
func Qdrant(t testing.TB) string {
	t.Helper()
	if !HasQdrant() {
		t.Skipf("needs Qdrant; put a qdrant program on PATH, or set %s to a server's URL", qdrantVariable)
	}
	prefix := "pharos-test-" + strings.ToLower(rand.Text())
	if os.Getenv(qdrantVariable) == "" {
		return startQdrant(t).JoinPath(prefix).String()
	}
	server, err := url.Parse(os.Getenv(qdrantVariable))
	if err != nil || server.Host == "" {
		t.Fatalf("write %s as http(s)://[:API-KEY@]host[:6334]", qdrantVariable) // The error would show the key.
	}
	server.Path = "/" + prefix
	t.Cleanup(func() { assert.NoError(t, dropCollections(server, prefix)) })
	return server.String()
}

func startQdrant(t testing.TB) *url.URL {
	t.Helper()
	// Another process can take a free port before Qdrant binds it.
	var err error
	for range startAttempts {
		server := &url.URL{Scheme: "http", Host: "127.0.0.1:" + strconv.Itoa(freePort(t))}
		if err = launchQdrant(t, server); err == nil {
			return server
		}
	}
	require.NoError(t, err)
	return nil
}

func launchQdrant(t testing.TB, server *url.URL) error {
	dir := t.TempDir()
	log, err := os.Create(filepath.Join(dir, "qdrant.log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(qdrantProgram, "--disable-telemetry")
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	// Nothing is inherited, lest it name someone's real storage.
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"),
		"QDRANT__SERVICE__HOST=" + server.Hostname(),
		"QDRANT__SERVICE__GRPC_PORT=" + server.Port(),
		"QDRANT__SERVICE__HTTP_PORT=" + strconv.Itoa(freePort(t)),
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // Being killed is the normal end.
		close(exited)
	}()
	stop := func() {
		_ = cmd.Process.Kill() // It fails only if the process has already gone.
		<-exited
	}

	deadline := time.After(qdrantPatience)
	for !qdrantAnswers(server) {
		select {
		case <-time.After(10 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
		}
		stop()
		said, _ := os.ReadFile(log.Name())
		return fmt.Errorf("qdrant did not start on %s:\n%s", server.Host, said)
	}
	t.Cleanup(stop)
	return nil
}

func qdrantAnswers(server *url.URL) bool {
	return withQdrant(server, func(ctx context.Context, client *qdrant.Client) error {
		_, err := client.HealthCheck(ctx)
		return err
	}) == nil
}

func dropCollections(server *url.URL, prefix string) error {
	return withQdrant(server, func(ctx context.Context, client *qdrant.Client) error {
		names, err := client.ListCollections(ctx)
		for _, name := range names {
			if err == nil && strings.HasPrefix(name, prefix) {
				err = client.DeleteCollection(ctx, name)
			}
		}
		return err
	})
}

func withQdrant(server *url.URL, use func(context.Context, *qdrant.Client) error) error {
	port, _ := strconv.Atoi(server.Port())
	if port == 6333 {
		port = 0 // Pharos too takes the REST port to mean the default gRPC port.
	}
	password, _ := server.User.Password()
	client, err := qdrant.NewClient(&qdrant.Config{
		Host:                   strings.TrimSuffix(server.Host, ":"+server.Port()),
		Port:                   port,
		APIKey:                 cmp.Or(password, server.User.Username()),
		UseTLS:                 server.Scheme == "https",
		PoolSize:               1,
		SkipCompatibilityCheck: true,
	})
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(context.Background(), qdrantPatience)
	defer cancel()
	return use(ctx, client)
}
