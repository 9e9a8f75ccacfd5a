package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/pharos-server/pharos/internal/backup"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/platform/blob"
	"github.com/pharos-server/pharos/internal/platform/database"
)

type backupCommand struct {
	config.Store `embed:""`

	File   string `arg:"" help:"A file that does not exist yet, or - for standard output."`
	Images bool   `default:"true" negatable:"" help:"Copy the images too."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(c.DataDir, database.SQLiteFile)); c.MySQLDSN == "" && err != nil {
		return fmt.Errorf("there is no data in %s; set PHAROS_DATA_DIR or PHAROS_MYSQL_DSN as for the server: %w", c.DataDir, err)
	}
	var summary backup.Summary
	err := withStores(c.Store, func(db *database.DB, blobs blob.Store) error {
		if !c.Images {
			blobs = nil
		}
		return writeNewFile(c.File, func(to io.Writer) (err error) {
			bar := newProgressBar("backing up", -1, progressbar.OptionShowBytes(true))
			summary, err = backup.Write(ctx, io.MultiWriter(to, bar), db, blobs)
			_ = bar.Finish()
			return err
		})
	})
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	fmt.Fprintf(os.Stderr, "%d rows and %d image files backed up (%s)\n", summary.Rows, summary.Files, databaseName(c.Store))
	if summary.Missing > 0 {
		return fmt.Errorf("the backup lacks %d image files that the store does not have; is PHAROS_S3_URL or PHAROS_DATA_DIR "+
			"set as for the server?", summary.Missing)
	}
	return nil
}

// writeNewFile gives the file its name only once it is whole and on the disk. Only its owner can read it.
func writeNewFile(name string, write func(io.Writer) error) error {
	if name == "-" {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			return errors.New("standard output is a terminal")
		}
		return write(os.Stdout)
	}
	requireFree := func() error {
		if _, err := os.Lstat(name); err == nil {
			return fmt.Errorf("%s exists already", name)
		}
		return nil
	}
	if err := requireFree(); err != nil {
		return err
	}
	draft, err := renameio.TempFile(filepath.Dir(name), name)
	if err != nil {
		return err
	}
	defer draft.Cleanup() //nolint:errcheck // it acts only after another failure
	if err := errors.Join(write(draft), requireFree()); err != nil {
		return err
	}
	if err := draft.CloseAtomicallyReplace(); err != nil {
		return err
	}
	// renameio leaves the new name in the cache, and the caller may go on to delete the last backup.
	if folder, err := os.Open(filepath.Dir(name)); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every file system can flush a folder
	}
	return nil
}

type restoreCommand struct {
	config.Store `embed:""`

	File        *os.File `arg:"" help:"A file that pharos backup wrote, or - for standard input."`
	ReuseImages bool     `help:"Use the image store that the backup came from. Its old database must be out of use for good."`
}

func (c *restoreCommand) Run(ctx context.Context) error {
	defer c.File.Close()
	return withStores(c.Store, func(db *database.DB, blobs blob.Store) error {
		bar := newProgressBar("restoring", -1, progressbar.OptionShowBytes(true))
		summary, err := backup.Restore(ctx, io.TeeReader(interruptible(ctx, c.File), bar), db, blobs, c.ReuseImages)
		if _ = bar.Finish(); errors.Is(err, backup.ErrStoreInUse) {
			return fmt.Errorf("%w, and two installations would delete each other's: name a new one, or pass --reuse-images "+
				"if the old database is out of use for good", err)
		} else if err != nil {
			return fmt.Errorf("nothing was restored: %w", err)
		}
		fmt.Printf("%d rows and %d image files restored as of %s (%s)\n",
			summary.Rows, summary.Files, time.Unix(summary.Time, 0).UTC().Format(time.RFC3339), databaseName(c.Store))
		return nil
	})
}

// withStores migrates nothing, so a backup taken before an upgrade is one of the old schema whichever binary takes it.
func withStores(settings config.Store, run func(*database.DB, blob.Store) error) error {
	blobs, err := blob.New(settings.S3URL, settings.DataDir)
	if err != nil {
		return err
	}
	db, err := database.OpenAsItIs(settings.MySQLDSN, settings.DataDir)
	if err != nil {
		return err
	}
	return errors.Join(run(db, blobs), db.Close())
}
