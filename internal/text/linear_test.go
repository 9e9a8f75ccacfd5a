//go:build unix

package text_test

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/text"
)

// FuzzReadingTakesLinearTime repeats a piece, which is how a quadratic scan shows. It counts CPU, which load does not move.
func FuzzReadingTakesLinearTime(f *testing.F) {
	for _, piece := range []string{"#a", "a/", "@.", ")", "http://", "#中 ", "\u0301", "a.b:1?"} {
		f.Add("中 https://a.org/", piece)
	}
	f.Fuzz(func(t *testing.T, start, piece string) {
		const size = 128 << 10
		if piece == "" || len(piece) > 64 {
			return
		}
		content := start + strings.Repeat(piece, size/len(piece))
		before := cpuTime(t)
		text.Parts(content, "")
		text.FindMentions(nil, content)
		require.Less(t, cpuTime(t)-before, 5*time.Second)
	})
}

func cpuTime(t *testing.T) time.Duration {
	var usage syscall.Rusage
	require.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano())
}
