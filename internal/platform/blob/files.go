package blob

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
)

const (
	privateFolder = 0o700
	privateFile   = 0o600
	// draftMark joins a file's name to the random suffix that it bears while being written. No key contains it.
	draftMark = "~"
)

// fileStore keeps each value in a file, in one of 256 folders that exist only while they hold something.
type fileStore struct {
	dir string
	// folders keeps Delete from removing a folder that Put is about to write in.
	folders sync.RWMutex
}

func (s *fileStore) Put(_ context.Context, key string, data []byte, _ string) error {
	if err := os.MkdirAll(s.dir, privateFolder); err != nil {
		return err
	}
	s.folders.RLock()
	defer s.folders.RUnlock()
	return s.at(key, func(root *os.Root, name string) error {
		folder := path.Dir(name)
		if err := root.MkdirAll(folder, privateFolder); err != nil {
			return err
		}
		if err := replaceFile(root, name, data); err != nil {
			_ = root.Remove(folder) // It fails, as it should, if the folder holds anything.
			return err
		}
		return errors.Join(syncFolder(root, folder), syncFolder(root, "."))
	})
}

func (s *fileStore) Open(_ context.Context, key string) (io.ReadSeekCloser, error) {
	var file *os.File
	err := s.at(key, func(root *os.Root, name string) (err error) {
		file, err = root.Open(name)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (s *fileStore) Delete(_ context.Context, key string) error {
	s.folders.Lock()
	defer s.folders.Unlock()
	err := s.at(key, func(root *os.Root, name string) error {
		if err := removeWithDrafts(root, name); err != nil {
			return err
		}
		folder := path.Dir(name)
		if root.Remove(folder) == nil {
			folder = "."
		}
		return syncFolder(root, folder)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// at calls use with the name of key's file. The root is opened each time because a Store is never closed.
func (s *fileStore) at(key string, use func(root *os.Root, name string) error) error {
	if err := checkKey(key); err != nil {
		return err
	}
	root, err := os.OpenRoot(s.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	// Keys begin with the time, so only a hash spreads them evenly.
	hash := sha256.Sum256([]byte(key))
	return use(root, hex.EncodeToString(hash[:1])+"/"+strings.ReplaceAll(key, "/", "+"))
}

func replaceFile(root *os.Root, name string, data []byte) error {
	draft := name + draftMark + rand.Text()
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		_ = root.Remove(draft) // If this fails too, Delete finds the draft.
	}
	return err
}

// removeWithDrafts removes a file, and whatever a crash in the middle of writing it has left.
func removeWithDrafts(root *os.Root, name string) error {
	drafts, err := fs.Glob(root.FS(), name+draftMark+"*")
	if err != nil {
		return err
	}
	for _, file := range append(drafts, name) {
		if err := root.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// syncFolder makes the names in a folder durable.
func syncFolder(root *os.Root, name string) error {
	folder, err := root.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
