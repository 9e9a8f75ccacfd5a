// Package database opens MySQL or SQLite, migrates it, and hides what little differs between the two.
package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"entgo.io/ent/dialect"
	"github.com/go-sql-driver/mysql"
	_ "modernc.org/sqlite" // the pure Go driver

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/migrations"
)

// SQLiteFile is the database's name in the data directory.
const SQLiteFile = "pharos.db"

const connectionLifetime = 3 * time.Minute

// DB is an open, migrated database.
type DB struct {
	// Client reads.
	Client *ent.Client
	// Writer and LogReader are the change log's. Every write goes through it, and every request waits for its read,
	// which must not queue behind other reads.
	Writer, LogReader *ent.Client

	dialect                    string
	readers, writer, logReader *sql.DB
	statements                 atomic.Int64

	// dataDir holds SQLite's file and locks. upkeep is MySQL's settings for connections that hold a lock.
	dataDir string
	upkeep  *mysql.Config
}

// Open connects to MySQL if there is a DSN, and otherwise to a SQLite file in dataDir.
func Open(ctx context.Context, mysqlDSN, dataDir string) (*DB, error) {
	db, err := OpenAsItIs(mysqlDSN, dataDir)
	if err != nil {
		return nil, err
	}
	if err := db.migrate(ctx, migrations.Files, backfills...); err != nil {
		return nil, errors.Join(fmt.Errorf("preparing the %s database: %w", db.Engine(), err), db.Close())
	}
	return db, nil
}

// OpenAsItIs is Open with no migration, for backing up and restoring.
func OpenAsItIs(mysqlDSN, dataDir string) (*DB, error) {
	db := &DB{dataDir: dataDir}
	var err error
	if mysqlDSN != "" {
		err = db.openMySQL(mysqlDSN)
	} else {
		err = db.openSQLite(dataDir)
	}
	if err != nil {
		return nil, err
	}
	db.writer.SetMaxOpenConns(1)
	db.logReader.SetMaxOpenConns(1)
	db.Client, db.Writer, db.LogReader = db.client(db.readers), db.client(db.writer), db.client(db.logReader)
	return db, nil
}

func (db *DB) openMySQL(dsn string) error {
	config, err := mysql.ParseDSN(dsn)
	if err != nil {
		return fmt.Errorf("the MySQL DSN should read user:password@tcp(host:3306)/database: %w", err)
	}
	if config.DBName == "" {
		return errors.New("the MySQL DSN names no database: end it with /pharos, say")
	}
	if err := config.Apply(mysql.Charset("utf8mb4", "utf8mb4_bin")); err != nil {
		return err
	}
	config.InterpolateParams = true // one round trip for a statement, not three
	config.ClientFoundRows, config.ColumnsWithAlias = false, false
	config.RejectReadOnly = true // after a failover, leave the old primary and look the name up again
	config.Logger = mysqlLogger{}
	if config.Timeout == 0 {
		config.Timeout = 5 * time.Second
	}
	if config.Params == nil {
		config.Params = map[string]string{}
	}
	// A server's own defaults must not matter. With autocommit off, the barrier would read one snapshot for ever.
	config.Params["autocommit"] = "1"
	config.Params["sql_mode"] = "'STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION,ONLY_FULL_GROUP_BY'"
	config.Params["transaction_isolation"] = "'REPEATABLE-READ'"
	config.Params["cte_max_recursion_depth"] = "4294967295" // threads and groups nest to any depth
	// Requests have shorter deadlines of their own. This one frees a background loop from an answer that was lost.
	config.ReadTimeout, config.WriteTimeout = cmp.Or(config.ReadTimeout, 5*time.Minute), cmp.Or(config.WriteTimeout, time.Minute)
	readers, err := mysql.NewConnector(config)
	if err != nil {
		return err
	}
	db.readers, db.logReader = sql.OpenDB(readers), sql.OpenDB(readers)
	db.readers.SetMaxOpenConns(32)
	db.readers.SetMaxIdleConns(32)
	db.readers.SetConnMaxIdleTime(time.Minute)
	db.logReader.SetConnMaxIdleTime(time.Minute)
	// A busy connection is never idle, and would otherwise stay with a server that is the primary no longer.
	db.readers.SetConnMaxLifetime(connectionLifetime)
	db.logReader.SetConnMaxLifetime(connectionLifetime)

	db.upkeep = config.Clone()
	db.upkeep.Params["wait_timeout"] = "60" // a frozen node loses its locks
	db.upkeep.ReadTimeout = 0               // a migration, or the wait for one, may take hours

	config = config.Clone()
	// A node that freezes in mid-write holds everyone's lock until MySQL hangs up on it.
	config.Params["wait_timeout"] = "10"
	// The driver's COMMIT takes no context, so only these end the wait for an answer that was lost.
	config.ReadTimeout, config.WriteTimeout = 20*time.Second, 20*time.Second
	writer, err := mysql.NewConnector(config)
	if err != nil {
		return err
	}
	db.writer = sql.OpenDB(writer)
	db.writer.SetConnMaxIdleTime(5 * time.Second)
	db.dialect = dialect.MySQL
	return nil
}

func (db *DB) openSQLite(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("making the data directory: %w", err)
	}
	var err error
	if db.dataDir, err = filepath.Abs(dir); err != nil {
		return err
	}
	path := filepath.Join(db.dataDir, SQLiteFile)
	// SQLite would make the file readable by everyone. Its journals take the mode that they find.
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		file, err := os.OpenFile(path, os.O_CREATE, 0o600)
		if err != nil {
			return err
		}
		if err := file.Close(); err != nil {
			return err
		}
	}
	readOnly := db.sqliteDSN("deferred", "query_only(1)")
	if db.readers, err = sql.Open("sqlite", readOnly); err != nil {
		return err
	}
	if db.logReader, err = sql.Open("sqlite", readOnly); err != nil {
		return err
	}
	connections := max(4, 2*runtime.GOMAXPROCS(0))
	db.readers.SetMaxOpenConns(connections)
	db.readers.SetMaxIdleConns(connections)
	db.writer, err = sql.Open("sqlite", db.sqliteDSN("immediate", "foreign_keys(1)", "cache_size(-32768)"))
	db.dialect = dialect.SQLite
	return err
}

func (db *DB) sqliteDSN(txLock string, pragmas ...string) string {
	// On macOS a plain fsync leaves the data in the drive's cache.
	pragmas = append(pragmas,
		"busy_timeout(30000)", "journal_mode(WAL)", "journal_size_limit(67108864)", "synchronous(FULL)", "fullfsync(1)")
	options := url.Values{"_txlock": {txLock}, "_pragma": pragmas}
	path := filepath.ToSlash(filepath.Join(db.dataDir, SQLiteFile))
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}).String()
}

// Engine is "MySQL" or "SQLite".
func (db *DB) Engine() string {
	if db.dialect == dialect.MySQL {
		return "MySQL"
	}
	return "SQLite"
}

// Close ends every connection.
func (db *DB) Close() error {
	return errors.Join(db.readers.Close(), db.writer.Close(), db.logReader.Close())
}

// Prepare readies a read on the connection of LogReader.
func (db *DB) Prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	return db.logReader.PrepareContext(ctx, query)
}

// Statements counts what has been sent through the clients.
func (db *DB) Statements() int64 { return db.statements.Load() }

// ForUpdate is the clause that makes a read lock its rows. A SQLite write has locked the whole file already.
func (db *DB) ForUpdate() string {
	if db.dialect == dialect.MySQL {
		return " FOR UPDATE"
	}
	return ""
}

// UnixTime is the expression for the database's clock, which is the one clock that all nodes share.
func (db *DB) UnixTime() string {
	if db.dialect == dialect.MySQL {
		return "UNIX_TIMESTAMP()"
	}
	return "unixepoch()"
}
