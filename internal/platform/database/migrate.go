package database

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"time"

	"entgo.io/ent/dialect"
	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"github.com/pharos-server/pharos/ent/migrations"
)

// migrate holds a lock, so that processes that start together migrate one after another.
func (db *DB) migrate(ctx context.Context, dataDir string) (err error) {
	gooseDialect, folder, pool := goose.DialectSQLite3, "sqlite", db.writer
	var unlock func()
	if db.dialect == dialect.MySQL {
		gooseDialect, folder, pool = goose.DialectMySQL, "mysql", db.readers
		unlock, err = db.lockMySQL(ctx)
	} else {
		unlock, err = lockDirectory(ctx, dataDir)
	}
	if err != nil {
		return err
	}
	defer unlock()
	files, err := fs.Sub(migrations.Files, folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(gooseDialect, pool, files)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

func lockDirectory(ctx context.Context, dir string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(dir, "migrations.lock"))
	_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	return func() { _ = lock.Close() }, err
}

func (db *DB) lockMySQL(ctx context.Context) (unlock func(), err error) {
	const name = "MD5(CONCAT('pharos migrations ', DATABASE()))"
	conn, err := db.readers.Conn(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := conn.ExecContext(ctx, "DO GET_LOCK("+name+", -1)"); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return func() {
		// If this fails the connection is gone, and the lock with it.
		_, _ = conn.ExecContext(context.WithoutCancel(ctx), "DO RELEASE_LOCK("+name+")")
		_ = conn.Close()
	}, nil
}
