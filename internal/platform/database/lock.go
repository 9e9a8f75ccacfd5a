package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"time"

	"entgo.io/ent/dialect"
	"github.com/go-sql-driver/mysql"
	"github.com/gofrs/flock"
)

// keepAlive is well within the time after which MySQL hangs up on an idle holder.
const keepAlive = 5 * time.Second

var errHeld = errors.New("another process holds the lock")

// Exclusively waits until no other process of the installation holds the named lock, and holds it while run does. The
// lock ends with its process, and if it is lost earlier, so does run's context.
func (db *DB) Exclusively(ctx context.Context, name string, run func(context.Context) error) error {
	return db.hold(ctx, name, true, run)
}

// UnlessHeld is Exclusively for work that can be left for another time: it does nothing if the lock is taken.
func (db *DB) UnlessHeld(ctx context.Context, name string, run func(context.Context) error) error {
	if err := db.hold(ctx, name, false, run); !errors.Is(err, errHeld) {
		return err
	}
	return nil
}

func (db *DB) hold(ctx context.Context, name string, wait bool, run func(context.Context) error) error {
	if db.dialect == dialect.SQLite {
		return db.holdFile(ctx, name, wait, run)
	}
	pool, err := db.lockedPool(name, wait)
	if err != nil {
		return err
	}
	defer pool.Close()
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()

	held, end := context.WithCancelCause(ctx)
	defer end(nil)
	go func() {
		for held.Err() == nil {
			select {
			case <-held.Done():
			case <-time.After(keepAlive):
				if err := conn.PingContext(held); err != nil {
					end(fmt.Errorf("the %s lock was lost: %w", name, err))
				}
			}
		}
	}()
	if err = run(held); err != nil && ctx.Err() == nil {
		err = errors.Join(err, context.Cause(held))
	}
	// MySQL would free it a moment after the connection closes, which is too late for whoever tries next.
	_, _ = conn.ExecContext(held, "DO RELEASE_ALL_LOCKS()")
	return err
}

func (db *DB) holdFile(ctx context.Context, name string, wait bool, run func(context.Context) error) error {
	lock := flock.New(filepath.Join(db.dataDir, name+".lock"))
	defer lock.Close()
	locked, err := lock.TryLock()
	if !locked && err == nil {
		if !wait {
			return errHeld
		}
		logWait(ctx, name)
		_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	}
	if err != nil {
		return err
	}
	return run(ctx)
}

func logWait(ctx context.Context, name string) {
	slog.InfoContext(ctx, "waiting for another process", "lock", name)
}

// lockedPool has one connection, which holds the lock. MySQL goes on with a statement after its client has died, and
// this way the lock lasts until that statement ends.
func (db *DB) lockedPool(name string, wait bool) (*sql.DB, error) {
	connector, err := mysql.NewConnector(db.upkeep)
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(lockingConnector{connector, name, wait})
	pool.SetMaxOpenConns(1)
	return pool, nil
}

type lockingConnector struct {
	driver.Connector
	name string
	wait bool
}

func (c lockingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	const atOnce, forEver = 0, -1
	if err = c.lock(ctx, conn, atOnce); errors.Is(err, errHeld) && c.wait {
		logWait(ctx, c.name)
		err = c.lock(ctx, conn, forEver)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

func (c lockingConnector) lock(ctx context.Context, conn driver.Conn, seconds int) error {
	// Names are shared by all of a server's databases, and have at most 64 characters.
	query := fmt.Sprintf("SELECT GET_LOCK(SHA2(CONCAT('pharos %s ', DATABASE()), 256), %d)", c.name, seconds)
	rows, err := conn.(driver.QueryerContext).QueryContext(ctx, query, nil)
	if err != nil {
		return err
	}
	defer rows.Close()
	answer := make([]driver.Value, 1)
	if err := rows.Next(answer); err != nil || answer[0] == int64(1) {
		return err
	}
	return errHeld
}
