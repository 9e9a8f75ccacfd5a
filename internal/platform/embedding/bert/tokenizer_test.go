package bert_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/platform/embedding"
	"github.com/pharos-server/pharos/internal/platform/embedding/bert"
	"github.com/pharos-server/pharos/internal/testenv"
)

func TestTokenizer(t *testing.T) {
	encode, err := bert.Tokenizer(filepath.Join(testenv.Model(t), embedding.DefaultModel, bert.TokenizerFile))
	require.NoError(t, err)

	t.Run("gives the ids that Hugging Face's tokenizers gives", func(t *testing.T) {
		for text, ids := range map[string][]int{
			"I left nursing to become a data engineer.": {0, 87, 25737, 1649, 6953, 47, 24209, 10, 2053, 185118, 5, 2},

			"我想成为一名软件工程师。":                  {0, 6, 23638, 8315, 21102, 24888, 137806, 30, 2},
			"我想成為一名軟體工程師。":                  {0, 6, 23638, 11451, 21102, 40855, 202737, 30, 2},
			"Я хочу стать врачом.":          {0, 1509, 30687, 49922, 54307, 419, 5, 2},
			"ฉันอยากเป็นครู":                {0, 59334, 33475, 1805, 43313, 2},
			"Shipped 🚀 👩\u200d💻 ❤\ufe0f":    {0, 8294, 48398, 6, 247206, 6, 244785, 6, 246382, 49933, 15755, 2},
			"one\r\ntwo\tthree":             {0, 1632, 6626, 17262, 2},
			"cafe\u0301 re\u0301sume\u0301": {0, 26216, 233482, 2},
			"Ｇｏ ①～ﬁ":                        {0, 2016, 106, 6087, 1029, 2},
			"co\u00adop a\ab":               {0, 552, 231, 2146, 1563, 2},
			"\U00013000\U00013001 a":        {0, 6, 3, 10, 2},
			"":                              {0, 2},
		} {
			assert.Equal(t, ids, encode(text), "%q", text)
		}
	})

	// These ids are from SentencePiece itself. Hugging Face's tokenizer lets a user type a control token.
	t.Run("reads a typed control token as text", func(t *testing.T) {
		assert.Equal(t, []int{0, 10, 4426, 7, 2740, 876, 2}, encode("a <s> b"))
	})

	t.Run("reads only the start of a long text", func(t *testing.T) {
		for _, unit := range []string{"a", "word ", "工程师", "㌖", "\ufdfa", "a\xff\x00"} {
			ids := encode(strings.Repeat(unit, 20_000))
			require.Len(t, ids, 128, "%q", unit)
			assert.Equal(t, 2, ids[127])
		}
		unknown := strings.Repeat("\U00013000", 20_000)
		assert.Equal(t, []int{0, 6, 3, 2}, encode(unknown+"unread"))
	})
}
