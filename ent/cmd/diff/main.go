// Command diff writes the migration that brings each dialect's folder level with ent/schema, if one is needed.
// It replays the folders on empty databases, so run it through `make migration`, which supplies MySQL.
package main

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"os"
	"path/filepath"

	"ariga.io/atlas/sql/migrate"
	"ariga.io/atlas/sql/sqltool"
	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"entgo.io/ent/dialect/sql/schema"
	_ "github.com/go-sql-driver/mysql"
	_ "modernc.org/sqlite"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: diff MIGRATION_NAME")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, name string) error {
	server := os.Getenv("PHAROS_TEST_MYSQL_DSN")
	if err := emptyDatabase(ctx, server, "pharos_diff"); err != nil {
		return err
	}
	return errors.Join(
		diff(ctx, name, dialect.MySQL, "mysql", server+"pharos_diff"),
		diff(ctx, name, dialect.SQLite, "sqlite", "file:diff?mode=memory&cache=shared&_pragma=foreign_keys(1)"),
	)
}

func emptyDatabase(ctx context.Context, server, name string) error {
	db, err := sql.Open("mysql", server+"?multiStatements=true")
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, "DROP DATABASE IF EXISTS "+name+"; CREATE DATABASE "+name)
	return err
}

func diff(ctx context.Context, name, dialectName, driver, dsn string) error {
	db, err := sql.Open(driver, dsn)
	if err != nil {
		return err
	}
	defer db.Close()
	dir, err := sqltool.NewGooseDir(filepath.Join("ent", "migrations", driver))
	if err != nil {
		return err
	}
	// A folder that was emptied to start again has a stale checksum file.
	sum, err := dir.Checksum()
	if err != nil {
		return err
	}
	if err := migrate.WriteSumFile(dir, sum); err != nil {
		return err
	}
	migrator, err := schema.NewMigrate(entsql.OpenDB(dialectName, db),
		schema.WithDir(dir),
		schema.WithMigrationMode(schema.ModeReplay),
		schema.WithDialect(dialectName),
		schema.WithFormatter(sqltool.GooseFormatter),
		schema.WithDropColumn(true),
		schema.WithDropIndex(true),
		schema.WithDiffHook(adjust(dialectName)),
	)
	if err != nil {
		return err
	}
	return migrator.NamedDiff(ctx, name, tables()...)
}
