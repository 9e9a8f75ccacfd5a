package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/transfer"
)

type importCommand struct {
	config.Store `embed:""`

	File *os.File `arg:"" help:"A file of JSON Lines, or - for standard input."`
}

func (c *importCommand) Run(ctx context.Context) error {
	defer c.File.Close()
	size := int64(-1)
	if info, err := c.File.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		size = info.Size()
	}
	return withApp(ctx, c.Store, func(a *app.App) error {
		started := time.Now()
		bar := newProgressBar("importing", size, progressbar.OptionShowBytes(true))
		summary, err := a.Importer.Import(ctx, io.TeeReader(c.File, bar))
		_ = bar.Finish()
		fmt.Printf("%d lines added, %d already present, in %.1f s\n", summary.Added, summary.Present, time.Since(started).Seconds())
		if _, badLine := errors.AsType[*transfer.LineError](err); badLine {
			return fmt.Errorf("%w\nThe lines before it are loaded. Mend it and run the import again: nothing is added twice", err)
		}
		return err
	})
}

type reindexCommand struct {
	config.Store `embed:""`
}

func (c *reindexCommand) Run(ctx context.Context) error {
	return withApp(ctx, c.Store, func(a *app.App) error {
		total, err := a.DB.Client.Tweet.Query().Count(ctx)
		if err != nil {
			return err
		}
		bar, done := newProgressBar("reindexing", int64(max(total, 1)), progressbar.OptionShowCount()), 0
		err = a.Reindex(ctx, func(tweets int) {
			done += tweets
			_ = bar.Set(min(done, total))
		})
		_ = bar.Finish()
		fmt.Printf("%d tweets reindexed\n", done)
		return err
	})
}

// newProgressBar draws on a terminal only. A total of -1 is unknown.
func newProgressBar(label string, total int64, unit progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total, unit,
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
}
