package text_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/text"
)

const family = "👨\u200d👩\u200d👧\u200d👦"

func assertBadInput(t *testing.T, err error, field, cause string) {
	t.Helper()
	refusal := fault.As(err)
	require.NotNil(t, refusal, "expected a refusal for: %s", cause)
	assert.Equal(t, fault.CodeBadInput, refusal.Code)
	assert.Equal(t, field, refusal.Field)
	assert.Contains(t, refusal.Message, cause)
}

func TestLength(t *testing.T) {
	for s, want := range map[string]int{"": 0, "abc": 3, "台北": 2, "e\u0301": 1, "🇹🇼🇯🇵": 2, family: 1, "ที่นี่": 2} {
		assert.Equal(t, want, text.Length(s), "%q", s)
	}
}

func TestLineAccepts(t *testing.T) {
	for typed, want := range map[string]string{
		" \t\r\n":                 "",
		"\u3000Ada\n":             "Ada",
		"a  b":                    "a  b",
		"  12345  ":               "12345",
		"می\u200cرو":              "می\u200cرو",
		strings.Repeat(family, 5): strings.Repeat(family, 5),
	} {
		got, err := text.Line("title", typed, 5)
		require.NoError(t, err, "%q", typed)
		assert.Equal(t, want, got)
	}
}

func TestLineRefuses(t *testing.T) {
	for typed, cause := range map[string]string{
		"123456":                           "it has 6 characters, and the limit is 5",
		"一二三四五六":                           "it has 6 characters, and the limit is 5",
		"e" + strings.Repeat("\u0301", 80): "it takes 161 bytes, and the limit is 5 characters in 160 bytes",
		"a\xffb":                           "not valid UTF-8",
		"a\nb":                             "line break (U+000A)",
		"a\u2028b":                         "line break (U+2028)",
		"a\tb":                             "control character (U+0009)",
		"a\x00":                            "control character (U+0000)",
		"a\u009bb":                         "control character (U+009B)",
	} {
		_, err := text.Line("title", typed, 5)
		assertBadInput(t, err, "title", cause)
	}
}

func TestBodyAccepts(t *testing.T) {
	for typed, want := range map[string]string{
		"":          "",
		" a\t\n ":   " a\t\n ",
		"a\r\nb\rc": "a\nb\nc",
		"\r\r\n\n":  "\n\n\n",
		"Ｅe\u0301":  "Ｅe\u0301",
		"一二三\r\n四":  "一二三\n四",
	} {
		got, err := text.Body("content", typed, 5)
		require.NoError(t, err, "%q", typed)
		assert.Equal(t, want, got)
	}
}

func TestBodyRefuses(t *testing.T) {
	for typed, cause := range map[string]string{
		"12345 ":                           "it has 6 characters, and the limit is 5",
		"e" + strings.Repeat("\u0301", 80): "it takes 161 bytes",
		"a\xc3":                            "not valid UTF-8",
		"a\x00b":                           "NUL",
	} {
		_, err := text.Body("content", typed, 5)
		assertBadInput(t, err, "content", cause)
	}
}
