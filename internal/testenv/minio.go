package testenv

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	s3Variable = "PHAROS_TEST_S3_URL"
	s3Patience = time.Minute
)

// MinIO returns the URL of a bucket of the test's own, which is removed when the test ends. The bucket does not exist
// until a store first writes to it, so it costs next to nothing if unused. It skips the test without services.
func MinIO(t testing.TB) string {
	t.Helper()
	skipWithoutServices(t, "MinIO")
	server, err := url.Parse(os.Getenv(s3Variable))
	require.NoError(t, err, "read %s", s3Variable)
	require.NotEmpty(t, server.Host, "%s is not set; scripts/with-services sets it", s3Variable)

	bucket := "pharos-test-" + strings.ToLower(rand.Text())
	t.Cleanup(func() { assert.NoError(t, removeBucket(server, bucket)) })
	return server.JoinPath(bucket).String()
}

func removeBucket(server *url.URL, bucket string) error {
	secret, _ := server.User.Password()
	client, err := minio.New(server.Host, &minio.Options{
		Creds:  credentials.NewStaticV4(server.User.Username(), secret, ""),
		Secure: server.Scheme == "https",
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), s3Patience)
	defer cancel()
	err = client.RemoveBucketWithOptions(ctx, bucket, minio.RemoveBucketOptions{ForceDelete: true})
	if minio.ToErrorResponse(err).Code == minio.NoSuchBucket {
		return nil
	}
	return err
}
