package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
)

type accountCommand struct {
	Export accountExportCommand `cmd:"" help:"Write a person's own data, as they would download it."`
	Delete accountDeleteCommand `cmd:"" help:"Delete an account for good. Open reports about it stay until they are closed."`
}

type accountExportCommand struct {
	config.Store `embed:""`

	Login string `arg:"" help:"Their user name or e-mail address."`
}

func (c *accountExportCommand) Run(ctx context.Context) error {
	return withExistingApp(ctx, c.Store, func(a *app.App) error {
		owner, err := a.Accounts.ByLogin(ctx, c.Login)
		if err != nil {
			return err
		}
		if err := a.Log.Sync(ctx); err != nil {
			return err
		}
		bar := newProgressBar("exporting", -1, progressbar.OptionShowBytes(true))
		err = a.Exporter.ExportOwn(ctx, &access.Viewer{ID: owner.ID}, io.MultiWriter(os.Stdout, bar))
		if _ = bar.Finish(); err != nil {
			return fmt.Errorf("the export is not complete: %w", err)
		}
		return nil
	})
}

type accountDeleteCommand struct {
	config.Store `embed:""`

	Login string `arg:"" help:"Their user name or e-mail address."`
	Yes   bool   `help:"Go ahead. Without it, the command only says whose account it found."`
}

func (c *accountDeleteCommand) Run(ctx context.Context) error {
	return withExistingApp(ctx, c.Store, func(a *app.App) error {
		owner, err := a.Accounts.ByLogin(ctx, c.Login)
		if err != nil {
			return err
		}
		who := fmt.Sprintf("%s (id %d, %s)", owner.UserName, owner.ID, databaseName(c.Store))
		if !c.Yes {
			return fmt.Errorf("this would delete %s for good; add --yes to go ahead", who)
		}
		if err := during("deleting", func() error { return a.Eraser.DeleteAsOperator(ctx, owner.ID) }); err != nil {
			return err
		}
		fmt.Println("deleted", who)
		return nil
	})
}
