package text_test

import (
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/text"
)

func TestKey(t *testing.T) {
	for typed, want := range map[string]string{
		"":                     "",
		"Ada@Example.ORG":      "ada@example.org",
		"  New \t York\n":      "new york",
		"\u3000台北\u00a0 101 ":  "台北 101",
		"ＡＤＡ１":                 "ada1",
		"ﾊｯｼｭﾀｸﾞ":              "ハッシュタグ",
		"Straße":               "strasse",
		"ΟΔΌΣ":                 "οδόσ",
		"οδός":                 "οδόσ",
		"CAFE\u0301":           "café",
		"Go™":                  "gotm",
		"ไม้":                  "ไม้",
		"می\u200cخواهم":        "می\u200cخواهم",
		"\u13a0\uab70":         "\u13a0\u13a0",
		"broken \xff encoding": "broken \ufffd encoding",
	} {
		assert.Equal(t, want, text.Key(typed), "%q", typed)
	}
}

func TestEveryKeyIsItsOwnKey(t *testing.T) {
	for r := range rune(0x30000) {
		if !unicode.IsGraphic(r) {
			continue
		}
		if key := text.Key(string(r)); key != string(r) {
			require.Equal(t, key, text.Key(key), "%U", r)
		}
	}
}

func FuzzKey(f *testing.F) {
	for _, seed := range []string{"Ada", " ǅ ´ İ ", "ᾼ\u0301", "ﷺ", "\xff\u0345\u0307"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		key := text.Key(s)
		require.Equal(t, key, text.Key(key))
	})
}
