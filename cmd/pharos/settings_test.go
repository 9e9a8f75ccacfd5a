//go:build unix

package main

import (
	"net/http"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSettingsComeFromFlagsOrAnUntidyEnvironment(t *testing.T) {
	t.Parallel()
	const secret = "thirty-two bytes, and a few more besides"
	for name, c := range map[string]struct{ env, store, server []string }{
		"flags, over the environment": {
			env:    []string{"PHAROS_DATA_DIR=elsewhere", "PHAROS_CORS_ORIGINS=https://c.example.org"},
			store:  []string{"--data-dir", "my data", "--jwt-secret", secret},
			server: []string{"--rate-limit=1", "--cors-origins=https://a.example.org,https://b.example.org"},
		},
		"environment": {env: []string{
			`PHAROS_DATA_DIR="my data"`, "PHAROS_JWT_SECRET='" + secret + "'\r", "PHAROS_LISTEN= 127.0.0.1:0\r\n",
			"PHAROS_RATE_LIMIT= 1 ", "PHAROS_CORS_ORIGINS=https://a.example.org, https://b.example.org/,",
			"PHAROS_MYSQL_DSN=", `PHAROS_REDIS_URL=""`, "PHAROS_CACHE_MB= ",
			"PHAROS_WORKER=False", "PHAROS_LOG_LEVEL=INFO",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t).with(c.env...)
			sh.reading(people).run(append([]string{"import", "-"}, c.store...)...)
			assert.DirExists(t, filepath.Join(sh.dir, "my data"))

			token := strings.TrimSpace(sh.run(append([]string{"token", "1"}, c.store...)...))
			_, err := jwt.Parse(token, func(*jwt.Token) (any, error) { return []byte(secret), nil })
			assert.NoError(t, err)

			page := sh.start(slices.Concat([]string{"serve"}, c.store, c.server)...).client().
				WithToken(token).WithHeader("Origin", "https://b.example.org")
			twentySecondsWorth := "[" + strings.Repeat(`{"query":"{me{id}}"},`, 19) + `{"query":"{me{id}}"}]`
			response := page.Request(http.MethodPost, "/graphql", []byte(twentySecondsWorth))
			assert.Equal(t, "1", response.Get("0.data.me.id").String())
			assert.Equal(t, "https://b.example.org", response.Header.Get("Access-Control-Allow-Origin"))
			page.Fails("RATE_LIMITED", whoAmI, nil)
		})
	}
}

func TestABadSettingIsNamedWithItsCauseAndNoSecret(t *testing.T) {
	t.Parallel()
	for setting, cause := range map[string]string{
		"PHAROS_JWT_SECRET=hunter2":                         "PHAROS_JWT_SECRET .* at least 32",
		"PHAROS_MYSQL_DNS=root:hunter2":                     `"PHAROS_MYSQL_DNS" is not a setting; rename it to PHAROS_MYSQL_DSN,`,
		"PHAROS_MYSQL_URL=root:hunter2":                     "rename it to PHAROS_MYSQL_DSN,",
		"pharos_data_dir=hunter2":                           "rename it to PHAROS_DATA_DIR,",
		"PHAROS_S3URL_FILE=hunter2":                         "rename it to PHAROS_S3_URL_FILE,",
		"PHAROS_RATE_LIMIT=many":                            `PHAROS_RATE_LIMIT="many"`,
		"PHAROS_RATE_LIMIT=-1":                              "PHAROS_RATE_LIMIT must be 0 or more",
		"PHAROS_PASSWORD_COST=4":                            "PHAROS_PASSWORD_COST must be from 10",
		"PHAROS_CACHE_MB=0":                                 "PHAROS_CACHE_MB must be at least 1",
		"PHAROS_MAX_REQUESTS=15":                            "PHAROS_MAX_REQUESTS must be from 16",
		"PHAROS_DRAIN=5":                                    `PHAROS_DRAIN="5"`,
		"PHAROS_DRAIN=-1s":                                  "PHAROS_DRAIN must be from 0s",
		"PHAROS_JWT_SECRET_FILE=hunter2":                    "PHAROS_JWT_SECRET_FILE cannot be read: no such file",
		"PHAROS_MYSQL_DSN_FILE=/dev/null":                   "PHAROS_MYSQL_DSN_FILE names an empty file",
		"PHAROS_S3_URL_FILE=" + binary:                      "PHAROS_S3_URL_FILE must name a text file",
		"PHAROS_LOG_LEVEL=loud":                             `PHAROS_LOG_LEVEL="loud"`,
		"PHAROS_LISTEN=127.0.0.1":                           "missing port.*PHAROS_LISTEN",
		"PHAROS_METRICS_LISTEN=127.0.0.1":                   "PHAROS_METRICS_LISTEN.*missing port",
		"PHAROS_CORS_ORIGINS=app.example.org":               "PHAROS_CORS_ORIGINS.*not an origin",
		"PHAROS_TRUSTED_PROXIES=my-proxy":                   "PHAROS_TRUSTED_PROXIES.*my-proxy",
		"PHAROS_REDIS_URL=:hunter2@":                        "Redis URL",
		"PHAROS_MYSQL_DSN=root:hunter2":                     "MySQL DSN should read",
		"PHAROS_MYSQL_DSN=root:hunter2@unix(absent)/":       "names no database",
		"PHAROS_MYSQL_DSN=root:hunter2@unix(absent)/pharos": "MySQL.*absent.*no such file",
		"PHAROS_DATA_DIR=" + binary:                         "data directory.*not a directory",
	} {
		complaint := newShell(t).with(setting).fail("serve")
		assert.Regexp(t, cause, complaint, setting)
		assert.NotContains(t, complaint, "hunter2", setting)
	}
}

func TestAVariableThatIsNoSettingIsNamedUnlessItIsForOthers(t *testing.T) {
	t.Parallel()
	_, log, err := newShell(t).with("PHAROS_PORT=hunter2").try([]string{"version"})
	assert.NoError(t, err)
	assert.Regexp(t, `WARN.*not a setting.*"PHAROS_PORT"`, log)
	assert.NotContains(t, log, "hunter2")

	_, log, err = newShell(t).with("PHAROS_TEST_MYSQL_DSN=x",
		"PHAROS_SERVICE_HOST=10.0.0.1", "PHAROS_SERVICE_PORT_HTTP=80", "PHAROS_PORT=tcp://10.0.0.1:80", "PHAROS_PORT_80_TCP_PORT=80",
		"PHAROS_REDIS_SERVICE_HOST=10.0.0.2", "PHAROS_REDIS_PORT=tcp://10.0.0.2:6379").try([]string{"version"})
	assert.NoError(t, err)
	assert.Empty(t, log)
}

func TestADataDirectoryMayBeginWithATilde(t *testing.T) {
	t.Parallel()
	owner, err := user.Current()
	require.NoError(t, err)
	sh := newShell(t).with("HOME="+owner.HomeDir, "USER="+owner.Username, "PHAROS_DATA_DIR=~/no-such-pharos")
	assert.Contains(t, sh.fail("export"), "no data in "+filepath.Join(owner.HomeDir, "no-such-pharos"))
}

func TestASecretComesFromAFileOrAVariableButNotBoth(t *testing.T) {
	t.Parallel()
	const secret = "thirty-two bytes, and a few more besides"
	sh := newShell(t).with("PHAROS_JWT_SECRET_FILE=secret", "PHAROS_JWT_SECRET=")
	assert.NoError(t, os.WriteFile(filepath.Join(sh.dir, "secret"), []byte("\uFEFF"+secret+"\r\n"), 0o600))
	sh.reading(people).run("import", "-")
	_, err := jwt.Parse(strings.TrimSpace(sh.run("token", "1")), func(*jwt.Token) (any, error) { return []byte(secret), nil })
	assert.NoError(t, err)

	for name := range strings.FieldsSeq("MYSQL_DSN REDIS_URL S3_URL JWT_SECRET QDRANT_URL EMBEDDING_URL EMBEDDING_KEY " +
		"SMTP_URL AMQP_URL") {
		complaint := sh.with("PHAROS_"+name+"=hunter2", "PHAROS_"+name+"_FILE=secret").fail("version")
		assert.Equal(t, "pharos: error: both PHAROS_"+name+" and PHAROS_"+name+"_FILE are set; keep one\n", complaint)
	}
}

func TestToolsRunInTheWrongPlaceStartNoEmptyStore(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	for _, args := range [][]string{{"token", "1"}, {"admin", "grant", "ada"}, {"reindex"}} {
		assert.Contains(t, sh.fail(args...), "PHAROS_DATA_DIR")
	}
	assert.NoDirExists(t, filepath.Join(sh.dir, "data"))
}

func TestWithNoArgumentsTheCommandsAreListed(t *testing.T) {
	t.Parallel()
	assert.Regexp(t, `(?s)serve.*demo.*import.*token.*admin grant.*reindex`, newShell(t).run())
}
