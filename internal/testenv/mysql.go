package testenv

import (
	"context"
	"crypto/rand"
	"database/sql"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	mysqlVariable = "PHAROS_TEST_MYSQL_DSN"
	// statementTimeout keeps a transaction that a test left open from blocking the clean-up for ever.
	statementTimeout = time.Minute
)

// HasServices reports whether MySQL and Redis are at hand, as they are under scripts/with-services.
func HasServices() bool {
	return os.Getenv(mysqlVariable) != ""
}

func skipWithoutServices(t testing.TB, service string) {
	t.Helper()
	if !HasServices() {
		t.Skipf("needs %s; run the tests under scripts/with-services, which sets %s", service, mysqlVariable)
	}
}

// MySQL creates an empty database, which is dropped when the test ends, and returns its DSN.
// It skips the test without services.
func MySQL(t testing.TB) string {
	t.Helper()
	skipWithoutServices(t, "MySQL")
	serverDSN := os.Getenv(mysqlVariable)
	config, err := mysql.ParseDSN(serverDSN)
	require.NoError(t, err, "read %s", mysqlVariable)

	name := "pharos_test_" + strings.ToLower(rand.Text())
	require.NoError(t, execute(serverDSN, "CREATE DATABASE "+name))
	t.Cleanup(func() { assert.NoError(t, execute(serverDSN, "DROP DATABASE "+name)) })

	config.DBName = name
	return config.FormatDSN()
}

func execute(dsn, statement string) error {
	db, err := sql.Open("mysql", dsn)
	if err != nil {
		return err
	}
	defer db.Close()
	ctx, cancel := context.WithTimeout(context.Background(), statementTimeout)
	defer cancel()
	_, err = db.ExecContext(ctx, statement)
	return err
}
