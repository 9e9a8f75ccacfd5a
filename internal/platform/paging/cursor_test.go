package paging

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func cursorsOf(t testing.TB, secret string) *Cursors {
	cursors, err := NewCursors([]byte(secret))
	require.NoError(t, err)
	return cursors
}

// FuzzCursor holds that a cursor gives back its place, and that nothing else opens: no other text, list or secret.
func FuzzCursor(f *testing.F) {
	f.Add("feed 1", "feed 2", int64(1767225600), int64(-1), uint8(0), uint8(1), "A")
	f.Add("", " ", int64(0), int64(0), uint8(9), uint8(0), "\r\n")
	f.Add("a", "b", int64(1), int64(2), uint8(255), uint8(0), "=")
	ours, theirs := cursorsOf(f, "one secret"), cursorsOf(f, "another")
	f.Fuzz(func(t *testing.T, scope, otherScope string, first, second int64, at, cut uint8, put string) {
		list, place := List{cursors: ours, scope: scope}, []int64{first, second}
		cursor := list.seal(place)
		require.Equal(t, place, list.open(cursor))
		require.Nil(t, List{cursors: theirs, scope: scope}.open(cursor))
		if otherScope != scope {
			require.Nil(t, List{cursors: ours, scope: otherScope}.open(cursor))
		}
		start := min(int(at), len(cursor))
		if altered := cursor[:start] + put + cursor[min(start+int(cut), len(cursor)):]; altered != cursor {
			require.Nil(t, list.open(altered), "%q", altered)
		}
	})
}

// GCM gives away its authentication key if one nonce seals two messages.
func TestAPlaceThatSpellsPartOfAScopeGetsANonceOfItsOwn(t *testing.T) {
	const eightAs, nonceLength = 0x6161616161616161, 16
	cursors := cursorsOf(t, "secret")
	one := List{cursors: cursors, scope: "aaaaaaaa list"}.seal([]int64{1})
	other := List{cursors: cursors, scope: " list"}.seal([]int64{1, eightAs})
	require.NotEqual(t, one[:nonceLength], other[:nonceLength])
}
