package search

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/text"
)

// FuzzQuery holds that pasting a text finds that text, by terms that it has, whatever its letter case or width.
func FuzzQuery(f *testing.F) {
	for _, typed := range []string{
		`go "big data" node.js don't`, `「資料分析」 台北 รสชาติ`, `c++ C# 🔥 🇹🇼`, `+go -java jav* "open`, "ｇｏ\tß ﷺ",
	} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		line, err := cleanQuery(typed)
		if err != nil {
			return
		}
		again, err := cleanQuery(line)
		require.NoError(t, err)
		require.Equal(t, line, again)

		q, words := parse(line), text.Words(line)
		require.Equal(t, q, parse(text.Key(line)))
		require.Equal(t, len(words) == 0, len(q.terms()) == 0)
		require.LessOrEqual(t, len(q.terms()), maxTerms)
		for _, p := range append(q.terms(), q...) {
			require.Positive(t, p.countIn(words), "%+v is not in %+v", p, words)
		}
	})
}
