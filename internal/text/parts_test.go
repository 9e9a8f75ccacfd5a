package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/text"
)

var markedTexts = map[string]string{
	"":                 "",
	"<b>plain</b>":     "<b>plain</b>",
	"Ask @Ben. #Rota!": "Ask [MENTION @Ben → Ben]. [HASHTAG #Rota → #Rota]!",

	"今天#修船日#找@ben幫忙": "今天[HASHTAG #修船日# → #修船日]找[MENTION @ben → ben]幫忙",

	"ada@example.org, @. and # alone":         "ada@example.org, @. and # alone",
	"javascript:alert(1) and https:// too":    "javascript:alert(1) and https:// too",
	"(see https://example.org/a_(b)#c?@d=1).": "(see [LINK https://example.org/a_(b)#c?@d=1 → https://example.org/a_(b)#c?@d=1]).",
	"HTTP://example.org/a_(b), then":          "[LINK HTTP://example.org/a_(b) → HTTP://example.org/a_(b)], then",
}

func TestPartsMarkLinksHashtagsAndMentions(t *testing.T) {
	t.Parallel()
	for content, want := range markedTexts {
		var got strings.Builder
		for _, part := range text.Parts(content, "") {
			if part.Target == nil {
				got.WriteString(part.Text)
			} else {
				fmt.Fprintf(&got, "[%s %s → %s]", part.Kind, part.Text, *part.Target)
			}
		}
		assert.Equal(t, want, got.String())
	}
}

func TestPartsStopAtTheLimit(t *testing.T) {
	t.Parallel()
	parts := text.Parts(strings.Repeat("@a ", 300), "")
	assert.Len(t, parts, 400)
	assert.Equal(t, " "+strings.Repeat("@a ", 100), parts[399].Text)
}

func FuzzPartsAddUpToTheContent(f *testing.F) {
	for content := range markedTexts {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		var joined strings.Builder
		for _, part := range text.Parts(content, "") {
			if joined.WriteString(part.Text); part.Kind == text.Link {
				assert.Regexp(t, `(?i)^https?://`, *part.Target)
			}
		}
		assert.Equal(t, content, joined.String())
	})
}
