package blob

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"time"

	"github.com/minio/minio-go/v7"
)

// s3Stream reads an object. Unlike minio.Object, it gives up on a silent server however slow its own reader is, and
// serves a whole object from one request even though http.ServeContent first seeks to the end and back.
type s3Stream struct {
	ctx    context.Context
	store  *s3Store
	object string

	size   int64
	etag   string
	offset int64 // of the next Read

	body       io.ReadCloser
	bodyOffset int64
	hangUp     func()
}

// request replaces the body with one that starts at the offset.
func (s *s3Stream) request() error {
	var options minio.GetObjectOptions
	first := s.body == nil
	if !first {
		_ = s.Close() // Nothing more is wanted of the old body.
		if err := options.SetMatchETag(s.etag); err != nil {
			return err
		}
	}
	if s.offset > 0 {
		if err := options.SetRange(s.offset, 0); err != nil {
			return err
		}
	}

	ctx, cancel := context.WithCancelCause(s.ctx)
	hangUp := func() { cancel(errSilent) }
	defer time.AfterFunc(s.store.patience, hangUp).Stop()
	body, info, _, err := s.store.client.GetObject(ctx, s.store.bucket, s.object, options)
	if err != nil {
		defer hangUp()
		if isAbsent(err) {
			return ErrNotFound
		}
		return s3Failure("get", orSilence(ctx, err))
	}
	if first {
		s.size, s.etag = info.Size, info.ETag
	}
	s.body, s.bodyOffset, s.hangUp = body, s.offset, hangUp
	return nil
}

func (s *s3Stream) Read(p []byte) (int, error) {
	if s.offset >= s.size {
		return 0, io.EOF
	}
	if s.offset != s.bodyOffset {
		if err := s.request(); err != nil {
			return 0, err
		}
	}
	defer time.AfterFunc(s.store.patience, s.hangUp).Stop()
	n, err := s.body.Read(p)
	s.offset += int64(n)
	s.bodyOffset = s.offset
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, s3Failure("read", err)
}

func (s *s3Stream) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += s.offset
	case io.SeekEnd:
		offset += s.size
	}
	if offset < 0 {
		return 0, fs.ErrInvalid
	}
	s.offset = offset
	return offset, nil
}

func (s *s3Stream) Close() error {
	defer s.hangUp()
	return s.body.Close()
}
