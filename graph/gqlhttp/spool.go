package gqlhttp

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/pharos-server/pharos/internal/fault"
)

// errSource tells a file that broke off from a disk that failed.
var errSource = errors.New("the source failed")

// spool holds a request's files end to end in one temporary file, which only this user of the system can read.
type spool struct {
	file *os.File
	size int64
}

// add copies all of source, and gives a reader of the copy.
func (s *spool) add(source io.Reader) (*io.SectionReader, error) {
	if s.file == nil {
		var err error
		if s.file, err = os.CreateTemp("", "pharos-upload-"); err != nil {
			return nil, fault.Unavailable(err)
		}
		// Where an open file can lose its name, not even a crash leaves it behind.
		_ = os.Remove(s.file.Name())
	}
	start := s.size
	n, err := io.Copy(io.NewOffsetWriter(s.file, start), source)
	s.size += n
	if _, ofDisk := errors.AsType[*fs.PathError](err); ofDisk {
		return nil, fault.Unavailable(err)
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", errSource, err)
	}
	return io.NewSectionReader(s.file, start, n), nil
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
