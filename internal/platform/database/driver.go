package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"regexp"
	"strings"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/go-sql-driver/mysql"
	"modernc.org/sqlite"
	sqlitecode "modernc.org/sqlite/lib"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/tracing"
)

func (db *DB) client(pool *sql.DB) *ent.Client {
	return ent.NewClient(ent.Driver(&countingDriver{
		Driver: entsql.NewDriver(db.dialect, entsql.Conn{ExecQuerier: counter{pool, db}}),
		pool:   pool,
		db:     db,
	}))
}

// countingDriver is ent's SQL driver with a count and a span for the statements that it runs, in transactions too.
type countingDriver struct {
	*entsql.Driver
	pool *sql.DB
	db   *DB
}

func (d *countingDriver) Tx(ctx context.Context) (dialect.Tx, error) { return d.BeginTx(ctx, nil) }

func (d *countingDriver) BeginTx(ctx context.Context, options *sql.TxOptions) (dialect.Tx, error) {
	tx, err := d.pool.BeginTx(ctx, options)
	if err != nil {
		return nil, err
	}
	var conn entsql.ExecQuerier = counter{tx, d.db}
	if shared, ok := ctx.Value(transactionKey{}).(*Transaction); ok {
		shared.conn, conn = conn, afterRows{shared}
	}
	return &entsql.Tx{Conn: entsql.Conn{ExecQuerier: conn}, Tx: tx}, nil
}

type counter struct {
	next entsql.ExecQuerier
	db   *DB
}

func (c counter) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	span := c.db.begin(ctx, query)
	result, err := c.next.ExecContext(ctx, query, args...)
	tracing.End(span, err)
	return result, withoutValues(err)
}

func (c counter) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	span := c.db.begin(ctx, query)
	rows, err := c.next.QueryContext(ctx, query, args...)
	tracing.End(span, err)
	return rows, withoutValues(err)
}

// withoutValues cuts what MySQL quotes of a statement or a row out of its error, since errors are logged.
func withoutValues(err error) error {
	failure, ok := errors.AsType[*mysql.MySQLError](err)
	if !ok {
		return err
	}
	const duplicate, syntax, truncated, badCharacters, wrongValue, badValue, unconvertible = 1062, 1064, 1292, 1300, 1366, 1525, 3854
	switch failure.Number {
	case duplicate, syntax, truncated, badCharacters, wrongValue, badValue, unconvertible:
		words, _, _ := strings.Cut(failure.Message, "'")
		failure.Message = words + "…" + placeOfValue.FindString(failure.Message)
	}
	return err
}

var placeOfValue = regexp.MustCompile(` for (key|column) '[\w.]+'( at row \d+)?$`)

// IsOutage tells a database that is unreachable, busy or full from a mistake in what it was asked.
func IsOutage(err error) bool {
	if failure, ok := errors.AsType[*mysql.MySQLError](err); ok {
		const (
			diskFull, tooManyConnections, shuttingDown, tableFull, lockTimeout, deadlock = 1021, 1040, 1053, 1114, 1205, 1213
			tooManyOfUser, userLimit, killed, idleTooLong                                = 1203, 1226, 1317, 4031
		)
		switch failure.Number {
		case diskFull, tooManyConnections, shuttingDown, tableFull, lockTimeout, deadlock,
			tooManyOfUser, userLimit, killed, idleTooLong:
			return true
		}
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		switch failure.Code() & 0xff {
		case sqlitecode.SQLITE_BUSY, sqlitecode.SQLITE_FULL, sqlitecode.SQLITE_IOERR, sqlitecode.SQLITE_INTERRUPT:
			return true
		}
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, mysql.ErrInvalidConn) ||
		errors.Is(err, context.Canceled)
}

type mysqlLogger struct{}

func (mysqlLogger) Print(parts ...any) { slog.Debug("mysql driver", "message", fmt.Sprint(parts...)) }
