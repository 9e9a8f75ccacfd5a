package mail

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	gomail "github.com/wneessen/go-mail"
)

// files is a folder of .eml files. Only their owner can read them, for some hold a way into an account.
type files string

func (f files) deliver(_ context.Context, id string, message *gomail.Msg) error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	partial, err := os.CreateTemp(string(f), ".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	_, err = message.WriteTo(partial)
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), filepath.Join(string(f), id+".eml"))
}
