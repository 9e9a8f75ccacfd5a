package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
)

// withApp opens the stores for the length of one command.
func withApp(ctx context.Context, settings config.Store, run func(*app.App) error) error {
	a, err := app.Open(ctx, settings)
	if err != nil {
		return err
	}
	return errors.Join(run(a), a.Close())
}

// withExistingApp is for commands that make no sense on an empty store. Run from the wrong directory, they would
// otherwise start one there.
func withExistingApp(ctx context.Context, settings config.Store, run func(*app.App) error) error {
	if _, err := os.Stat(settings.DataDir); settings.MySQLDSN == "" && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no data in %s; set PHAROS_DATA_DIR or PHAROS_MYSQL_DSN as for the server",
			settings.DataDir)
	}
	return withApp(ctx, settings, run)
}

// databaseName says where the data is, so that a setting that was missed does not go unnoticed.
func databaseName(settings config.Store) string {
	if settings.MySQLDSN != "" {
		return "MySQL"
	}
	return "SQLite in " + settings.DataDir
}
