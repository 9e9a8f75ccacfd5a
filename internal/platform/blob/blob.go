// Package blob keeps the bytes of images: in the data directory, or in a bucket of MinIO or any other S3 service.
package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
)

// ErrNotFound reports that nothing is stored under a key.
var ErrNotFound = errors.New("blob: not found")

// Store holds values by key, and is safe for concurrent use.
// A key is names of letters, digits, "-", "_" and inner dots, joined by slashes.
type Store interface {
	// Put stores data durably. A reader sees the whole of it or none.
	Put(ctx context.Context, key string, data []byte, contentType string) error
	// Open returns a stream fit for [net/http.ServeContent], or [ErrNotFound]. ctx must outlive the stream.
	Open(ctx context.Context, key string) (io.ReadSeekCloser, error)
	// Delete removes a value. It is no error if there is none.
	Delete(ctx context.Context, key string) error
}

// New returns the store at s3URL, which has the form http(s)://ACCESS:SECRET@host:port/bucket[/prefix][?region=…].
// If s3URL is empty, it keeps files under dataDir/images. It touches no network, so a server starts while S3 is down.
func New(s3URL, dataDir string) (Store, error) {
	if s3URL == "" {
		return &fileStore{dir: filepath.Join(dataDir, "images")}, nil
	}
	return newS3Store(s3URL)
}

var keyPattern = regexp.MustCompile(`^[\w-]+([./][\w-]+)*$`)

// checkKey admits only keys that mean the same to a file system and to S3.
func checkKey(key string) error {
	if !keyPattern.MatchString(key) {
		return fmt.Errorf("blob: invalid key %q", key)
	}
	return nil
}
