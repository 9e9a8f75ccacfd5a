package blob

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/testenv"
)

const secret = "hunter2hunter2"

func TestS3URL(t *testing.T) {
	address, err := parseS3URL("https://me:a%2Fb@s3.test:9000/bucket/some/prefix/?region=eu-west-1")
	require.NoError(t, err)
	assert.Equal(t, s3Address{
		host: "s3.test:9000", secure: true, access: "me", secret: "a/b",
		bucket: "bucket", prefix: "some/prefix", region: "eu-west-1",
	}, address)

	for raw, problem := range map[string]string{
		"http://me:SECRET/x@s3.test/bucket":    "percent-encode",
		"http://me:12/SECRET@s3.test/bucket":   "percent-encode",
		"s3://me:SECRET@s3.test/bucket":        "neither http nor https",
		"http://me:SECRET@/bucket":             "no host",
		"http://s3.test/bucket":                "secret key",
		"http://me:SECRET@s3.test":             "bucket name",
		"http://me:SECRET@s3.test/bucket?ssl=": "option",
	} {
		_, err := New(strings.Replace(raw, "SECRET", secret, 1), "")
		require.ErrorContains(t, err, problem, raw)
		assert.NotContains(t, err.Error(), secret)
	}
}

func TestS3ErrorsThatPassAreOutages(t *testing.T) {
	for code, status := range map[string]int{"RequestTimeout": 400, "OperationAborted": 409, "SlowDown": 503, "AccessDenied": 403} {
		err := s3Failure("put", minio.ErrorResponse{Code: code, StatusCode: status})
		assert.Equal(t, code != "AccessDenied", fault.As(err) != nil, code)
	}
}

func TestS3PrefixesKeepStoresApart(t *testing.T) {
	bucket := testenv.MinIO(t)
	put(t, newStore(t, bucket+"/one", ""), key, "value")
	assert.Equal(t, "value", get(t, newStore(t, bucket, ""), "one/"+key))
	_, err := newStore(t, bucket+"/two", "").Open(t.Context(), key)
	assert.ErrorIs(t, err, ErrNotFound)
}

func TestS3WrongKeysAreNoOutage(t *testing.T) {
	bucket, err := url.Parse(testenv.MinIO(t))
	require.NoError(t, err)
	bucket.User = url.UserPassword(bucket.User.Username(), secret)
	err = newStore(t, bucket.String(), "").Put(t.Context(), key, []byte("value"), "image/png")
	require.ErrorContains(t, err, "signature")
	assert.Nil(t, fault.As(err))
	assert.NotContains(t, err.Error(), secret)
}

func fakeS3(t *testing.T, handler http.HandlerFunc) *s3Store {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return newStore(t, "http://me:"+secret+"@"+server.Listener.Addr().String()+"/bucket?region=here", "").(*s3Store)
}

func assertUnavailable(t *testing.T, err error) {
	t.Helper()
	require.NotNil(t, fault.As(err), "%v", err)
	assert.Equal(t, fault.CodeUnavailable, fault.As(err).Code)
	assert.NotContains(t, err.Error(), secret)
}

func TestS3OutageIsUnavailable(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"overloaded": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"hanging up": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			store := fakeS3(t, handler)
			assertUnavailable(t, store.Put(t.Context(), key, []byte("value"), "image/png"))
			assertUnavailable(t, store.Delete(t.Context(), key))
			_, err := store.Open(t.Context(), key)
			assertUnavailable(t, err)
		})
	}
}

func TestS3GivesUpOnASilentServer(t *testing.T) {
	store := fakeS3(t, func(http.ResponseWriter, *http.Request) { <-t.Context().Done() })
	store.patience = time.Millisecond
	assertUnavailable(t, store.Delete(t.Context(), key))
	_, err := store.Open(t.Context(), key)
	assertUnavailable(t, err)
	assert.ErrorIs(t, err, errSilent)
	for _, size := range []int{1, 20 << 20} { // the second does not fit in a socket's buffers
		err := store.Put(t.Context(), key, make([]byte, size), "image/png")
		assertUnavailable(t, err)
		assert.ErrorIs(t, err, errSilent)
	}
}

func TestS3UploadIsTriedAgainAfterAQuickFailure(t *testing.T) {
	var tries atomic.Int32
	store := fakeS3(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Contains(t, string(body), "value")
		if tries.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	assert.NoError(t, store.Put(t.Context(), key, []byte("value"), "image/png"))
}

func TestS3GivesUpOnAStalledStream(t *testing.T) {
	store := fakeS3(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "10")
		w.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
		assert.NoError(t, http.NewResponseController(w).Flush())
		<-r.Context().Done()
	})
	stream, err := store.Open(t.Context(), key)
	require.NoError(t, err)
	defer stream.Close()
	store.patience = time.Millisecond
	_, err = io.ReadAll(stream)
	assertUnavailable(t, err)
	assert.ErrorIs(t, err, errSilent)
}
