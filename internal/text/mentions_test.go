package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/text"
)

func TestFindMentions(t *testing.T) {
	for content, want := range map[string][]string{
		"@Ada, @ben and (@ada)": {"ada", "ben"},
		"ask @ada.":             {"ada."},
		"ユーザー@ada ສະບາຍດ@ben":                      {"ada", "ben"},
		"謝謝＠小明你好":                                  {"小明你好"},
		"ada@example.org https://example.org/@ben": nil,
		"@ @@ 5 @": nil,
	} {
		assert.Equal(t, want, text.FindMentions(nil, content), content)
	}
	var many strings.Builder
	for i := range 60 {
		fmt.Fprint(&many, " @user", i)
	}
	assert.Len(t, text.FindMentions(nil, many.String()), 50)
}

func TestMentionReadings(t *testing.T) {
	assert.Equal(t, []string{"ada.lee"}, text.MentionReadings("ada.lee"))
	assert.Equal(t, []string{"ada..", "ada.", "ada"}, text.MentionReadings("ada.."))
	assert.Equal(t, []string{"ada你好", "ada你", "ada"}, text.MentionReadings("ada你好"))
}
