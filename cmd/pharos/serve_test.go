//go:build unix

package main

import (
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
)

const whoAmI = `{ me { userName isAdmin } }`

func TestServeStopsCleanlyAndKeepsItsDataAndSecret(t *testing.T) {
	t.Parallel()
	sh := newShell(t).on(apptest.NewSite(t).Store).with("PHAROS_PASSWORD_COST=10")
	server := sh.start("serve", "--log-level=debug")
	client := server.client()
	assert.Equal(t, http.StatusOK, client.Request(http.MethodGet, "/readyz", nil).Status)
	token := client.Do(`mutation {
		register(input: {userName: "ada", email: "ada@example.org", password: "correct horse"}) { token }
	}`, nil).Get("register.token").String()
	assert.JSONEq(t, `{"me":null}`, client.WithHeader("x-user-id", "1").Do(whoAmI, nil).Raw)
	client.WithToken(token).Do(whoAmI, nil)

	log, code := server.stop(syscall.SIGTERM)
	assert.Zero(t, code, log)
	assert.Contains(t, log, `"path":"/graphql"`)
	assert.NotContains(t, log, "correct horse")
	assert.NotContains(t, log, token)
	for line := range strings.Lines(log) {
		assert.Contains(t, []string{"DEBUG", "INFO"}, gjson.Get(line, "level").String(), line)
	}

	restarted := sh.start("serve").client().WithToken(token)
	assert.JSONEq(t, `{"me":{"userName":"ada","isAdmin":false}}`, restarted.Do(whoAmI, nil).Raw)
}

func TestServeSaysWhatToDoAboutABusyPort(t *testing.T) {
	t.Parallel()
	busy := strings.TrimPrefix(apptest.Start(t).URL, "http://")
	assert.Regexp(t, "already in use.*PHAROS_LISTEN", newShell(t).fail("serve", "--listen", busy))
}

func TestTheDemoUsesNoRealStoreAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	sh := newShell(t).with("PHAROS_DATA_DIR=real", "PHAROS_MYSQL_DSN=not for the demo")
	demo := sh.start("demo")
	client := demo.client()
	password := strings.Split(demo.await(`password "[^"]+"`), `"`)[1]
	assert.JSONEq(t, `{"me":{"userName":"ada","isAdmin":true}}`,
		client.WithHeader("x-user-id", "1").Do(whoAmI, nil).Raw)
	client.Do(`mutation($password: String!) { login(login: "ben", password: $password) { token } }`,
		apptest.Vars{"password": password})

	output, code := demo.stop(syscall.SIGINT)
	assert.Zero(t, code, output)
	assert.Contains(t, sh.fail("demo", "--listen", "0.0.0.0:0"), "loopback")
	left, err := os.ReadDir(sh.dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestAWorkerRunsUntilItIsStopped(t *testing.T) {
	t.Parallel()
	worker := newShell(t).start("worker")
	worker.await("working")
	output, code := worker.stop(syscall.SIGTERM)
	assert.Zero(t, code, output)
}
