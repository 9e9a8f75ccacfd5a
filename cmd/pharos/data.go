package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/transfer"
)

type importCommand struct {
	config.Store `embed:""`

	File   *os.File `arg:"" help:"A file of JSON Lines, or - for standard input."`
	Update bool     `help:"Apply the lines that differ from what is stored. Default: stop at the first."`
	Index  bool     `help:"Also index the tweets for search and trends. Default: a server does so in the background."`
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
		load := a.Importer.Import
		if c.Update {
			load = a.Importer.Update
		}
		summary, err := load(ctx, io.TeeReader(interruptible(ctx, c.File), bar))
		_ = bar.Finish()
		if err == nil && summary == (transfer.Summary{}) && !c.Index {
			return errors.New("the file is empty, as an export that failed would leave it")
		}
		if err == nil && summary.Added > 0 {
			// Otherwise a server would start with the counts of the whole file to write back, and an unranked feed.
			err = during("ranking", func() error { return a.Rankings.Rank(ctx) })
		}
		if err == nil && c.Index {
			err = during("indexing", func() error { return a.CatchUp(ctx) })
		}
		updated := ""
		if c.Update {
			updated = fmt.Sprintf(" %d updated,", summary.Updated)
		}
		fmt.Printf("%d lines added,%s %d already present, in %.1f s (%s)\n",
			summary.Added, updated, summary.Present, time.Since(started).Seconds(), databaseName(c.Store))

		const again = "the import again: nothing is added twice"
		if _, badLine := errors.AsType[*transfer.LineError](err); badLine {
			return fmt.Errorf("%w\nThe lines before it are loaded. Fix it and run %s", err, again)
		}
		if err != nil && ctx.Err() != nil {
			return errors.New("interrupted. To go on, run " + again)
		}
		return err
	})
}

// interruptible ends a read when ctx does. Closing standard input would not.
func interruptible(ctx context.Context, source io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, source)
		writer.CloseWithError(err)
	}()
	return reader
}

type reindexCommand struct {
	config.Store `embed:""`
}

func (c *reindexCommand) Run(ctx context.Context) error {
	return withExistingApp(ctx, c.Store, func(a *app.App) error {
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
		if err != nil {
			return err
		}
		return reindexStories(ctx, a)
	})
}

func reindexStories(ctx context.Context, a *app.App) error {
	var bar *progressbar.ProgressBar
	stories := 0
	err := a.Matcher.Reindex(ctx, func(done, total int) {
		if bar == nil {
			bar = newProgressBar("embedding", int64(max(total, 1)), progressbar.OptionShowCount())
		}
		stories, _ = done, bar.Set(done)
	})
	if bar != nil {
		_ = bar.Finish()
		fmt.Printf("%d storybooks reindexed\n", stories)
	}
	if refusal := fault.As(err); refusal != nil && refusal.Cause != nil {
		return refusal.Cause // the rest is worded for callers of the API
	}
	return err
}
