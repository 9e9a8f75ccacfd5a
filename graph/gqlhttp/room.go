package gqlhttp

import (
	"time"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/overload"
)

// Limits on the uploads that are under way on a node.
const (
	// MaxUploadsAtOnce is the most requests with files from one user.
	MaxUploadsAtOnce = 12
	// MaxSpoolBytes bounds everyone's files in the temporary folder. It is more than one user's requests can fill.
	MaxSpoolBytes = 4 << 30
)

var (
	errTooManyUploads = fault.RateLimited(time.Second, "more than %d uploads at once", MaxUploadsAtOnce)
	errSpoolFull      = fault.RateLimited(5*time.Second, "the server has no room for more uploads right now; try again shortly")
)

// wholeNode is the one key of a quota that everyone shares.
type wholeNode struct{}

// uploadRoom shares out the temporary folder. Room is taken before a file is read, so none is refused halfway.
type uploadRoom struct {
	requests *overload.Quota[int64]
	bytes    *overload.Quota[wholeNode]
}

func newUploadRoom() uploadRoom {
	return uploadRoom{
		requests: overload.NewQuota[int64](MaxUploadsAtOnce),
		bytes:    overload.NewQuota[wholeNode](MaxSpoolBytes),
	}
}

func (u uploadRoom) reserve(userID, bytes int64) (release func(), err error) {
	releaseRequest, ok := u.requests.Hold(userID, 1)
	if !ok {
		return nil, errTooManyUploads
	}
	releaseBytes, ok := u.bytes.Hold(wholeNode{}, bytes)
	if !ok {
		releaseRequest()
		return nil, errSpoolFull
	}
	return func() { releaseBytes(); releaseRequest() }, nil
}
