package account

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// FuzzToken holds that a token has one spelling. Each one that is accepted takes a place in the cache.
func FuzzToken(f *testing.F) {
	f.Add(uint32(7), uint32(9), uint8(0), uint8(1), "A")
	f.Add(uint32(7), uint32(9), uint8(5), uint8(0), "\r\n")
	f.Add(uint32(0), uint32(0), uint8(0), uint8(0), "=")
	ours, theirs := newTokens([]byte("one secret")), newTokens([]byte("another"))
	f.Fuzz(func(t *testing.T, userID, sessionID uint32, fromEnd, cut uint8, put string) {
		claim := tokenClaim{int64(userID) + 1, int64(sessionID) + 1, time.Unix(1<<32, 0)}
		token, err := ours.sign(claim)
		require.NoError(t, err)
		read, err := ours.read(token)
		require.NoError(t, err)
		require.Equal(t, claim, read)
		_, err = theirs.read(token)
		require.ErrorIs(t, err, errInvalid)

		start := max(len(token)-int(fromEnd), 0)
		if altered := token[:start] + put + token[min(start+int(cut), len(token)):]; altered != token {
			_, err = ours.read(altered)
			require.ErrorIs(t, err, errInvalid, "%q", altered)
		}
	})
}
