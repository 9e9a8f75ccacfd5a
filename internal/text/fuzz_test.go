package text_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/text"
)

// FuzzMentions holds that whoever is shown as mentioned is notified, and that nobody is notified from within a link.
func FuzzMentions(f *testing.F) {
	for content := range markedTexts {
		f.Add(content)
	}
	f.Add("@ada. @ADA ＠陳你好 ben@example.org https://example.org/?to=@dara")
	f.Fuzz(func(t *testing.T, content string) {
		if !utf8.ValidString(content) || utf8.RuneCountInString(content) > 100 { // short of every limit
			return
		}
		mentions := text.FindMentions(nil, content)
		require.Len(t, slices.Compact(slices.Sorted(slices.Values(mentions))), len(mentions))
		for _, mention := range mentions {
			require.Equal(t, mention, text.Key(mention))
			for _, reading := range text.MentionReadings(mention) {
				require.True(t, reading != "" && strings.HasPrefix(mention, reading), "%q of %q", reading, mention)
			}
		}
		signsOutsideLinks := 0
		for _, part := range text.Parts(content, "") {
			if part.Kind != text.Link {
				signsOutsideLinks += strings.Count(part.Text, "@") + strings.Count(part.Text, "＠")
			}
			if part.Kind == text.Mention {
				shown := text.Words(*part.Target)
				require.True(t, len(shown) == 0 || slices.ContainsFunc(mentions, func(mention string) bool {
					return strings.HasPrefix(mention, text.Key(*part.Target))
				}), "%q is not among %q", *part.Target, mentions)
			}
		}
		require.LessOrEqual(t, len(mentions), signsOutsideLinks)
	})
}

// FuzzGivenHashtags holds that stored hashtags can be given again, as an edit and an import do, and stay the same.
func FuzzGivenHashtags(f *testing.F) {
	f.Add("C#", " #话题# ", "#Go and #go, #日本語")
	f.Add("＃ｃ＃", "# #", "#a#b")
	f.Fuzz(func(t *testing.T, first, second, content string) {
		tags, err := text.Hashtags([]string{first, second}, content)
		if err != nil {
			return
		}
		again, err := text.Hashtags(tags, content)
		require.NoError(t, err)
		require.Equal(t, tags, again)
		for _, tag := range tags {
			key := text.HashtagKey(tag)
			require.NotEmpty(t, key)
			require.Equal(t, key, text.HashtagKey("#"+key), "a filter by the key must find %q", tag)
		}
	})
}
