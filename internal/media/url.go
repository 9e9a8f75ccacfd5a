package media

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
)

const (
	pathPrefix = "/image/"
	passParam  = "pass"

	passLifetime = time.Hour
	// passPeriod is how long a viewer is given the same URL, so that their browser can use its copy again.
	passPeriod = 30 * time.Minute
)

// URL is where the viewer gets an image with no header: the same for everyone if it is public, and else their own.
func (m *Images) URL(viewer *access.Viewer, image *Image, size Size) string {
	path := pathPrefix + image.ID.String() + "/" + string(size)
	if image.public {
		return m.publicURL + path
	}
	return m.publicURL + path + "?" + passParam + "=" + m.signer.sign(path, viewer, time.Now())
}

// parsePath gives uuid.Nil, which no image has, for any path that URL does not make.
func parsePath(path string) (uuid.UUID, Size) {
	name, ending, _ := strings.Cut(strings.TrimPrefix(path, pathPrefix), "/")
	id, err := uuid.Parse(name)
	if size := Size(ending); err == nil && (size == Full || size == Thumbnail) {
		return id, size
	}
	return uuid.Nil, Full
}

// pass says who is asking for one path. It grants nothing: their access is checked on each request.
type pass struct{ UserID, SessionID, ExpireTime int64 }

var passEncoding = base64.RawURLEncoding.Strict()

// signer makes and reads passes.
type signer struct{ key []byte }

func (s signer) sign(path string, viewer *access.Viewer, now time.Time) string {
	expiry := now.Truncate(passPeriod).Add(passLifetime)
	claim, _ := binary.Append(nil, binary.BigEndian, pass{viewer.ID, viewer.SessionID, expiry.Unix()}) // cannot fail
	return passEncoding.EncodeToString(append(claim, s.mac(path, claim)...))
}

// read gives nil for a pass that is forged, expired or made for another path.
func (s signer) read(path, encoded string, now time.Time) *access.Viewer {
	signed, err := passEncoding.DecodeString(encoded)
	if err != nil || len(encoded) != passEncoding.EncodedLen(len(signed)) { // the decoder passes over line breaks
		return nil
	}
	var p pass
	n, err := binary.Decode(signed, binary.BigEndian, &p)
	if err != nil || !hmac.Equal(signed[n:], s.mac(path, signed[:n])) || now.Unix() >= p.ExpireTime {
		return nil
	}
	return &access.Viewer{ID: p.UserID, SessionID: p.SessionID}
}

func (s signer) mac(path string, claim []byte) []byte {
	mac := hmac.New(sha256.New, s.key)
	mac.Write(claim)
	mac.Write([]byte(path))
	return mac.Sum(nil)
}
