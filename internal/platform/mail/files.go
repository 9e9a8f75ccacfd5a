package mail

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	gomail "github.com/wneessen/go-mail"
)

const (
	extension     = ".eml"
	fileRetention = 30 * 24 * time.Hour
	pruneInterval = time.Hour
)

// files is a folder of .eml files. Only their owner can read them, for some hold a way into an account.
type files string

func (f files) deliver(_ context.Context, id string, message *gomail.Msg) error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	draft, err := renameio.TempFile(string(f), filepath.Join(string(f), id+extension))
	if err != nil {
		return err
	}
	defer draft.Cleanup() //nolint:errcheck // what it leaves is pruned
	if _, err := message.WriteTo(draft); err != nil {
		return err
	}
	return draft.CloseAtomicallyReplace()
}

// PruneFiles deletes the old messages in the folder, with any drafts that a crash left. It looks at most once an hour.
func (s *Sender) PruneFiles(ctx context.Context) error {
	now := time.Now()
	if now.Unix() < s.nextPrune.Load() {
		return nil
	}
	s.nextPrune.Store(now.Add(pruneInterval).Unix())
	entries, err := os.ReadDir(string(s.folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		name := entry.Name()
		if !entry.Type().IsRegular() || !strings.HasSuffix(strings.TrimRight(name, "0123456789"), extension) {
			continue
		}
		info, failure := entry.Info()
		if failure == nil && now.Sub(info.ModTime()) > fileRetention {
			failure = os.Remove(filepath.Join(string(s.folder), name))
		}
		if err == nil && !errors.Is(failure, fs.ErrNotExist) { // another process may share the folder
			err = failure
		}
	}
	return err
}
