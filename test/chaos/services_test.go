//go:build linux

package chaos

import (
	"database/sql"
	"io"
	"net/http"
	"os"
	"os/user"
	"path/filepath"
	"testing"

	_ "github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// Each of these launches a server on loopback, and gives the setting that points Pharos at it.

func startMySQL(t *testing.T) (*process, string) {
	address, port := freeAddress(t)
	me, err := user.Current()
	require.NoError(t, err)
	dir := t.TempDir()
	mysqld := []string{"mysqld", "--no-defaults", "--user=" + me.Username, "--datadir=" + filepath.Join(dir, "data")}
	run(t, nil, append(mysqld, "--initialize-insecure")...)
	p := launch(t, "MySQL", address, nil, append(mysqld, "--bind-address=127.0.0.1", "--port="+port,
		"--socket="+filepath.Join(dir, "s"), "--mysqlx=OFF", "--performance-schema=OFF")...)
	p.awaitPort()

	dsn := "root@tcp(" + address + ")/"
	db, err := sql.Open("mysql", dsn)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "CREATE DATABASE pharos")
	require.NoError(t, err)
	return p, "PHAROS_MYSQL_DSN=" + dsn + "pharos"
}

// startRedis saves only when told to, so that a restart rolls it back.
func startRedis(t *testing.T) (*process, string) {
	address, port := freeAddress(t)
	return launch(t, "Redis", address, nil, "redis-server", "--bind", "127.0.0.1", "--port", port,
		"--dir", t.TempDir(), "--save", "", "--appendonly", "no"), "PHAROS_REDIS_URL=redis://" + address
}

func startMinIO(t *testing.T) (*process, string) {
	address, _ := freeAddress(t)
	dir := t.TempDir()
	env := []string{
		"HOME=" + dir, "MINIO_ROOT_USER=pharos", "MINIO_ROOT_PASSWORD=chaos-secret",
		"MINIO_UPDATE=off", "MINIO_BROWSER=off", "MINIO_CALLHOME_ENABLE=off",
	}
	return launch(t, "MinIO", address, env, "minio", "server", "--quiet", "--address", address, filepath.Join(dir, "data")),
		"PHAROS_S3_URL=http://pharos:chaos-secret@" + address + "/pharos"
}

func startRabbitMQ(t *testing.T) (*process, string) {
	// Left to itself, Erlang would start a port mapper that outlives the test.
	mapper, mapperPort := freeAddress(t)
	launch(t, "epmd", mapper, nil, "epmd", "-address", "127.0.0.1", "-port", mapperPort).awaitPort()

	address, _ := freeAddress(t)
	_, clusterPort := freeAddress(t)
	dir := t.TempDir()
	settings := "listeners.tcp.1 = " + address + "\ndistribution.listener.interface = 127.0.0.1\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "rabbitmq.conf"), []byte(settings), 0o600))
	return launch(t, "RabbitMQ", address, []string{
		"HOME=" + dir, "LANG=C.UTF-8", "ERL_EPMD_ADDRESS=127.0.0.1", "ERL_EPMD_PORT=" + mapperPort, "ERL_CRASH_DUMP_SECONDS=0",
		"ERL_AFLAGS=-start_epmd false -kernel inet_dist_use_interface {127,0,0,1} +S 2 +sbwt none +sbwtdcpu none +sbwtdio none",
		"RABBITMQ_NODENAME=pharos@localhost", "RABBITMQ_DIST_PORT=" + clusterPort, "RABBITMQ_LOGS=-",
		"RABBITMQ_CONFIG_FILE=" + filepath.Join(dir, "rabbitmq.conf"),
		"RABBITMQ_CONF_ENV_FILE=" + filepath.Join(dir, "rabbitmq-env.conf"),
		"RABBITMQ_ENABLED_PLUGINS_FILE=" + filepath.Join(dir, "plugins"),
		"RABBITMQ_MNESIA_BASE=" + filepath.Join(dir, "data"), "RABBITMQ_LOG_BASE=" + dir,
	}, "rabbitmq-server"), "PHAROS_AMQP_URL=amqp://guest:guest@" + address
}

func startMailpit(t *testing.T) (*process, string) {
	api, _ := freeAddress(t)
	smtp, _ := freeAddress(t)
	return launch(t, "SMTP", api, nil, "mailpit", "--listen", api, "--smtp", smtp, "--max", "0",
			"--database", filepath.Join(t.TempDir(), "mail.db"), "--disable-version-check", "--smtp-disable-rdns"),
		"PHAROS_SMTP_URL=smtp://" + smtp
}

func startQdrant(t *testing.T) (*process, string) {
	address, port := freeAddress(t)
	_, restPort := freeAddress(t)
	env := []string{
		"QDRANT__SERVICE__HOST=127.0.0.1", "QDRANT__SERVICE__GRPC_PORT=" + port, "QDRANT__SERVICE__HTTP_PORT=" + restPort,
	}
	return launch(t, "Qdrant", address, env, "qdrant", "--disable-telemetry"), "PHAROS_QDRANT_URL=http://" + address
}

// mailpitLetters reads what has arrived there.
func mailpitLetters(t *testing.T, mailpit *process) (letters []letter) {
	response, err := web.Get("http://" + mailpit.address + "/api/v1/messages?limit=100000")
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode)
	for _, message := range gjson.GetBytes(body, "messages").Array() {
		letters = append(letters, letter{to: message.Get("To.0.Address").Str, subject: message.Get("Subject").Str})
	}
	return letters
}
