package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/text"
)

func TestHashtagKey(t *testing.T) {
	for want, spellings := range map[string][]string{
		"go":   {"go", "#Go", "＃ＧＯ", " # go ", "##go", "#go#"},
		"话题":   {"话题", "#话题", "#话题#", "＃话题＃"},
		"维生素c": {"#维生素C#", "维生素c"},
		"c#":   {"C#", "#C#", "＃Ｃ＃"},
		"c":    {"#C"},
		"café": {"#CAFÉ", "cafe\u0301"},
		"":     {"", "#", " ## "},
	} {
		for _, tag := range spellings {
			assert.Equal(t, want, text.HashtagKey(tag), "%q", tag)
		}
	}
}

func TestCleanHashtags(t *testing.T) {
	longest := strings.Repeat("字", text.MaxHashtagLength)
	got, err := text.CleanHashtags("filter", []string{
		" GoLang ", "#golang", "", " # ", "＃台北", "#台北#", "#话题#", "C++", "C#", "c", "2024",
		"machine learning", "Machine  Learning", "#" + longest,
	})
	require.NoError(t, err)
	assert.Equal(t,
		[]string{"#GoLang", "#台北", "#话题", "#C++", "#C#", "#c", "#2024", "#machine learning", "#" + longest}, got)

	again, err := text.CleanHashtags("filter", got)
	require.NoError(t, err)
	assert.Equal(t, got, again, "stored tags must survive an export and an import")
}

func TestCleanHashtagsRefuses(t *testing.T) {
	for cause, given := range map[string][]string{
		"it has 101 characters, and the limit is 100": {strings.Repeat("a", 101)},
		"control character":                           {"a\x07b"},
		"line break":                                  {"a\nb"},
		"not valid UTF-8":                             {"\xff"},
		"too many hashtags: the limit is 100":         numberedTags(101),
	} {
		_, err := text.CleanHashtags("filter", given)
		assertBadInput(t, err, "filter", cause)
	}
}

func TestHashtagsPutsGivenOnesFirst(t *testing.T) {
	got, err := text.Hashtags([]string{"Two"}, "#one #two #ONE 看#话题#吧 #"+strings.Repeat("a", 101))
	require.NoError(t, err)
	assert.Equal(t, []string{"#Two", "#one", "#话题"}, got)
}

func TestHashtagsLimitCountsDifferentTags(t *testing.T) {
	got, err := text.Hashtags(numberedTags(99), "#TAG0 #last #Last")
	require.NoError(t, err)
	assert.Len(t, got, 100)

	_, err = text.Hashtags(numberedTags(99), "#last #extra")
	assertBadInput(t, err, "hashtags", "too many hashtags")
}

func numberedTags(count int) []string {
	tags := make([]string, count)
	for i := range tags {
		tags[i] = fmt.Sprint("tag", i)
	}
	return tags
}
