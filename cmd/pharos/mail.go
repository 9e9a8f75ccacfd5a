package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"text/tabwriter"
	"time"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/email"
)

type mailerCommand struct {
	config.Store   `embed:""`
	config.Monitor `embed:""`
}

// Run refuses an empty store, where it would find no letter for any task and so use them all up.
func (c *mailerCommand) Run(ctx context.Context) error {
	return withExistingApp(ctx, c.Store, func(a *app.App) error {
		slog.InfoContext(ctx, "mailing", "database", databaseName(c.Store), "smtp", c.SMTPURL != "", "amqp", c.AMQPURL != "")
		return a.Monitored(ctx, c.Monitor, a.Mail)
	})
}

type mailCommand struct {
	List    mailListCommand    `cmd:"" help:"Count the unsent letters, and list those that were refused."`
	Retry   mailRetryCommand   `cmd:"" help:"Try failed letters again."`
	Discard mailDiscardCommand `cmd:"" help:"Delete failed letters."`
}

type mailListCommand struct {
	config.Store `embed:""`

	Limit uint16 `default:"100" help:"The most letters to list, oldest first."`
}

func (c *mailListCommand) Run(ctx context.Context) error {
	return withExistingApp(ctx, c.Store, func(a *app.App) error {
		totals, err := a.Mailer.Totals(ctx)
		if err != nil {
			return err
		}
		fmt.Printf("%d waiting, %d with RabbitMQ, %d failed\n", totals.Waiting, totals.Queued, totals.Failed)
		troubles, err := a.Mailer.Troubles(ctx, int(c.Limit))
		if len(troubles) == 0 || err != nil {
			return err
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tSTATE\tKIND\tUSER\tQUEUED\tREFUSALS\tCAUSE")
		for _, t := range troubles {
			state := "retrying"
			if t.Failed {
				state = "failed"
			}
			fmt.Fprintf(table, "%d\t%s\t%s\t%d\t%s\t%d\t%q\n",
				t.ID, state, t.Kind, t.UserID, time.Unix(t.CreateTime, 0).UTC().Format(time.RFC3339), t.Refusals, t.Cause)
		}
		return table.Flush()
	})
}

type failedLetters struct {
	config.Store `embed:""`

	IDs []int64 `arg:"" optional:"" name:"id" help:"Letters, as 'pharos mail list' numbers them."`
	All bool    `help:"Every failed letter."`
}

type (
	mailRetryCommand   failedLetters
	mailDiscardCommand failedLetters
)

func (c *mailRetryCommand) Run(ctx context.Context) error {
	return failedLetters(*c).apply(ctx, (*email.Mailer).Retry, "to be tried again")
}

func (c *mailDiscardCommand) Run(ctx context.Context) error {
	return failedLetters(*c).apply(ctx, (*email.Mailer).Discard, "discarded")
}

func (f failedLetters) apply(
	ctx context.Context, change func(*email.Mailer, context.Context, []int64) (int, error), outcome string,
) error {
	if f.All == (len(f.IDs) > 0) {
		return errors.New("give either the letters' ids or --all")
	}
	return withExistingApp(ctx, f.Store, func(a *app.App) error {
		count, err := change(a.Mailer, ctx, f.IDs)
		if err != nil {
			return err
		}
		if fmt.Println(count, outcome); count < len(f.IDs) {
			return fmt.Errorf("%d of the ids named no failed letter; see `pharos mail list`", len(f.IDs)-count)
		}
		return nil
	})
}
