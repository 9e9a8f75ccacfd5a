package mail

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	gomail "github.com/wneessen/go-mail"

	"github.com/pharos-server/pharos/internal/idset"
)

const (
	extension     = ".eml"
	fileRetention = 30 * 24 * time.Hour
)

// files is a folder of .eml files. Only their owner can read them, for some hold a way into an account.
type files string

func (f files) deliver(_ context.Context, name string, message *gomail.Msg) error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	draft, err := renameio.TempFile(string(f), filepath.Join(string(f), name))
	if err != nil {
		return err
	}
	defer draft.Cleanup() //nolint:errcheck // what it leaves is pruned
	if _, err := message.WriteTo(draft); err != nil {
		return err
	}
	return draft.CloseAtomicallyReplace()
}

// fileName begins with the message's id, and then says whose it is.
func (m Message) fileName() string {
	return fmt.Sprintf("%s_%d_%d%s", m.ID, m.UserID, m.ActorID, extension)
}

// peopleIn undoes fileName, also for a draft's name.
func peopleIn(name string) (ids []int64) {
	stem, _, _ := strings.Cut(name, extension)
	for _, part := range strings.Split(stem, "_")[1:] {
		if id, err := strconv.ParseInt(part, 10, 64); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// PruneFiles deletes the messages in the folder, and the drafts that a crash left, that are old or concern someone whose
// account has been deleted.
func (s *Sender) PruneFiles(ctx context.Context, deletedAmong func(userIDs []int64) ([]int64, error)) error {
	entries, err := os.ReadDir(string(s.folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return !entry.Type().IsRegular() || !strings.HasSuffix(strings.TrimRight(entry.Name(), "0123456789"), extension)
	})
	var people []int64
	for _, entry := range entries {
		people = append(people, peopleIn(entry.Name())...)
	}
	deleted, err := deletedAmong(idset.Of(people))
	deleted = idset.Of(deleted)
	isDeleted := func(id int64) bool { return idset.Has(deleted, id) }
	for _, entry := range entries {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		info, failure := entry.Info()
		if failure == nil && (time.Since(info.ModTime()) > fileRetention || slices.ContainsFunc(peopleIn(entry.Name()), isDeleted)) {
			failure = os.Remove(filepath.Join(string(s.folder), entry.Name()))
		}
		if err == nil && !errors.Is(failure, fs.ErrNotExist) { // another process may share the folder
			err = failure
		}
	}
	return err
}
