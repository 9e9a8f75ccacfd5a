package blob

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/pharos-server/pharos/internal/fault"
)

const (
	// answerTimeout bounds each wait for S3 to say something: an answer, or the next bytes of a stream.
	answerTimeout = 10 * time.Second
	putTimeout    = time.Minute
	// attempts is for quick failures, such as SlowDown or a connection that was closed while idle. Silence gets no second.
	attempts = 2
)

var errSilent = errors.New("it has stopped answering")

type s3Store struct {
	client         minio.Core
	bucket, prefix string
	region         string
	patience       time.Duration
}

func newS3Store(rawURL string) (Store, error) {
	address, err := parseS3URL(rawURL)
	if err != nil {
		return nil, err
	}
	client, err := minio.New(address.host, &minio.Options{
		// Static keys, because the default chain would ask a cloud's metadata address.
		Creds:      credentials.NewStaticV4(address.access, address.secret, ""),
		Secure:     address.secure,
		Region:     address.region,
		MaxRetries: attempts,
	})
	if err != nil {
		return nil, badURL("has an invalid host")
	}
	return &s3Store{
		client:   minio.Core{Client: client},
		bucket:   address.bucket,
		prefix:   address.prefix,
		region:   address.region,
		patience: answerTimeout,
	}, nil
}

func (s *s3Store) Put(ctx context.Context, key string, data []byte, contentType string) error {
	if err := checkKey(key); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, putTimeout)
	defer cancel()
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	silence := time.AfterFunc(s.patience, func() { hangUp(errSilent) })
	defer silence.Stop()
	sent := progress(func() { silence.Reset(s.patience) })
	put := func() error {
		// One request, so that a failure leaves no parts behind.
		options := minio.PutObjectOptions{ContentType: contentType, DisableMultipart: true, Progress: sent}
		body := bytes.NewReader(data)
		_, err := s.client.Client.PutObject(ctx, s.bucket, s.object(key), body, body.Size(), options)
		return err
	}
	err := put()
	if minio.ToErrorResponse(err).Code == minio.NoSuchBucket {
		if err = s.makeBucket(ctx); err == nil {
			err = put()
		}
	}
	return s3Failure("put", orSilence(ctx, err))
}

// progress is called as each piece of an upload is taken.
type progress func()

func (p progress) Read(piece []byte) (int, error) {
	p()
	return len(piece), nil
}

// orSilence keeps a silent server from passing for a caller who has left, which nobody logs.
func orSilence(ctx context.Context, err error) error {
	if err != nil && errors.Is(context.Cause(ctx), errSilent) {
		return errSilent
	}
	return err
}

func (s *s3Store) makeBucket(ctx context.Context) error {
	err := s.client.MakeBucket(ctx, s.bucket, minio.MakeBucketOptions{Region: s.region})
	if minio.ToErrorResponse(err).Code == minio.BucketAlreadyOwnedByYou {
		return nil // Another upload was first.
	}
	return err
}

func (s *s3Store) Open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	stream := &s3Stream{ctx: ctx, store: s, object: s.object(key)}
	if err := stream.request(); err != nil {
		return nil, err
	}
	return stream, nil
}

func (s *s3Store) Delete(ctx context.Context, key string) error {
	if err := checkKey(key); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, s.patience)
	defer cancel()
	err := s.client.RemoveObject(ctx, s.bucket, s.object(key), minio.RemoveObjectOptions{})
	if isAbsent(err) {
		return nil
	}
	return s3Failure("delete", err)
}

func (s *s3Store) object(key string) string { return path.Join(s.prefix, key) }

func isAbsent(err error) bool {
	code := minio.ToErrorResponse(err).Code
	return code == minio.NoSuchKey || code == minio.NoSuchBucket
}

// s3Failure tells an outage, which passes, from a refusal such as wrong keys, which an operator must mend.
func s3Failure(action string, err error) error {
	if err == nil {
		return nil
	}
	answer := minio.ToErrorResponse(err)
	err = fmt.Errorf("S3 %s: %w", action, err)
	// S3 gives a stalled upload the status 400, and a bucket that someone else is still making 409.
	if slices.Contains([]int{0, http.StatusRequestTimeout, http.StatusTooManyRequests}, answer.StatusCode) ||
		answer.StatusCode >= http.StatusInternalServerError || answer.Code == "RequestTimeout" || answer.Code == "OperationAborted" {
		return fault.Unavailable(err)
	}
	return err
}
