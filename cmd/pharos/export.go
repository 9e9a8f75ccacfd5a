package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
)

type exportCommand struct {
	config.Store `embed:""`
}

func (c *exportCommand) Run(ctx context.Context) error {
	return withExistingApp(ctx, c.Store, func(a *app.App) error {
		bar := newProgressBar("exporting", -1, progressbar.OptionShowBytes(true))
		lines, err := a.Exporter.Export(ctx, io.MultiWriter(os.Stdout, bar))
		if _ = bar.Finish(); err != nil {
			return fmt.Errorf("the export is not complete: %w", err)
		}
		fmt.Fprintf(os.Stderr, "%d lines exported (%s)\n", lines, databaseName(c.Store))
		return nil
	})
}
