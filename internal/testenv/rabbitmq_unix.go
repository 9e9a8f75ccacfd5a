//go:build unix

package testenv

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

// RabbitServer is a RabbitMQ that belongs to one test.
type RabbitServer struct{ *daemon }

// RabbitMQ starts an empty broker with every port on loopback. It skips the test without services.
func RabbitMQ(t testing.TB) RabbitServer {
	t.Helper()
	skipWithout(t, "rabbitmq-server")
	dir := t.TempDir()

	// Left to itself, Erlang would start a port mapper that outlives the test.
	mapper := freePort(t)
	startDaemon(t, loopback(mapper), nil, "epmd", "-address", "127.0.0.1", "-port", strconv.Itoa(mapper))

	address := loopback(freePort(t))
	settings := "listeners.tcp.1 = " + address + "\ndistribution.listener.interface = 127.0.0.1\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "rabbitmq.conf"), []byte(settings), 0o600))
	return RabbitServer{startDaemon(t, address, []string{
		"HOME=" + dir, "LANG=C.UTF-8",
		"ERL_EPMD_ADDRESS=127.0.0.1", "ERL_EPMD_PORT=" + strconv.Itoa(mapper),
		"ERL_AFLAGS=-start_epmd false -kernel inet_dist_use_interface {127,0,0,1} +S 2 +sbwt none +sbwtdcpu none +sbwtdio none",
		"ERL_CRASH_DUMP_SECONDS=0",
		"RABBITMQ_NODENAME=pharos@localhost", "RABBITMQ_DIST_PORT=" + strconv.Itoa(freePort(t)), "RABBITMQ_LOGS=-",
		"RABBITMQ_CONFIG_FILE=" + filepath.Join(dir, "rabbitmq.conf"),
		"RABBITMQ_CONF_ENV_FILE=" + filepath.Join(dir, "rabbitmq-env.conf"),
		"RABBITMQ_ENABLED_PLUGINS_FILE=" + filepath.Join(dir, "plugins"),
		"RABBITMQ_MNESIA_BASE=" + filepath.Join(dir, "data"), "RABBITMQ_LOG_BASE=" + dir,
	}, "rabbitmq-server")}
}

// URL stays the same across restarts.
func (s RabbitServer) URL() string { return "amqp://guest:guest@" + s.address }
