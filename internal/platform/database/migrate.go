package database

import (
	"context"
	"errors"
	"io/fs"

	"entgo.io/ent/dialect"
	"github.com/pressly/goose/v3"

	"github.com/pharos-server/pharos/ent/migrations"
)

func (db *DB) migrate(ctx context.Context) error {
	gooseDialect, folder, pool := goose.DialectSQLite3, "sqlite", db.writer
	if db.dialect == dialect.MySQL {
		gooseDialect, folder, pool = goose.DialectMySQL, "mysql", db.readers
		unlock, err := db.lockMigrations(ctx)
		if err != nil {
			return err
		}
		defer unlock()
	}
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

// lockMigrations makes nodes that start together migrate one after another.
func (db *DB) lockMigrations(ctx context.Context) (unlock func(), err error) {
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
