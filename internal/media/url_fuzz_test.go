package media

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/access"
)

// FuzzPass holds that a pass names its viewer, and that nothing else does: no other text, path, key or hour.
func FuzzPass(f *testing.F) {
	f.Add("/image/one/full", "/image/one/thumbnail", int64(7), int64(9), uint32(1767225600), uint8(3), uint8(1), "_")
	f.Add("", "/", int64(-1), int64(0), uint32(0), uint8(40), uint8(0), "\n")
	ours, theirs := signer{key: []byte("key")}, signer{key: []byte("another")}
	f.Fuzz(func(t *testing.T, path, otherPath string, userID, sessionID int64, second uint32, at, cut uint8, put string) {
		viewer, now := &access.Viewer{ID: userID, SessionID: sessionID}, time.Unix(int64(second), 0)
		signed := ours.sign(path, viewer, now)
		require.Equal(t, viewer, ours.read(path, signed, now.Add(30*time.Minute)))
		require.Nil(t, ours.read(path, signed, now.Add(time.Hour)))
		require.Nil(t, theirs.read(path, signed, now))
		if otherPath != path {
			require.Nil(t, ours.read(otherPath, signed, now))
		}
		start := min(int(at), len(signed))
		if altered := signed[:start] + put + signed[min(start+int(cut), len(signed)):]; altered != signed {
			require.Nil(t, ours.read(path, altered, now), "%q", altered)
		}
	})
}
