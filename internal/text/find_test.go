package text_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
	"github.com/pharos-server/pharos/internal/text"
)

var plainCases = map[string][]string{
	"nothing here":                     nil,
	"#go, #Go and (#go_1)!":            {"go", "Go", "go_1"},
	"＃ｗｉｄｅ #4x4":                       {"ｗｉｄｅ", "4x4"},
	"#1 #2_3 #_ # space":               nil,
	"mid#word &#xA0; #a#b":             nil,
	"C# and F#":                        nil,
	"#one and #two":                    {"one", "two"},
	"##double":                         {"double"},
	"#\ufe0f\u20e3key #\u20e3cap":      nil,
	"❤\ufe0f#love🎉#party":              {"love", "party"},
	"#nai\u0308ve #col·legi":           {"nai\u0308ve", "col·legi"},
	"#น้ำท่วม #नमस्ते":                 {"น้ำท่วม", "नमस्ते"},
	"#کتاب\u200cها #صباح_الخير":        {"کتاب\u200cها", "صباح_الخير"},
	"#ラーメン・餃子 を食べた#夕食":                 {"ラーメン・餃子"},
	"#" + strings.Repeat("a", 100):     {strings.Repeat("a", 100)},
	"#" + strings.Repeat("a", 101):     nil,
	"#https://example.org":             nil,
	"https://example.org/#top #real":   {"real"},
	"http://localhost:8080/a/?#top":    nil,
	"http://[::1]/#top":                nil,
	"Example.ORG/#top a.io:81/?q=#top": nil,
	"https://example.org/a_(b)#top":    nil,
	"https://example.org,#real":        {"real"},
	"https://example.org/a🎉#real":      {"real"},
	"node.js/#deno either/#or":         {"deno", "or"},
	"wait...it?#yes":                   {"yes"},
}

var chineseCases = map[string][]string{
	"#话题#":                        {"话题"},
	"今天＃天气＃很好":                    {"天气"},
	"#读书##电影#和#音乐#":               {"读书", "电影", "音乐"},
	"#读书# #电影 #music":             {"读书", "电影", "music"},
	"#读书##music":                  {"读书", "music"},
	"看#NBA#直播":                    {"NBA"},
	"#Open Source#大会":             {"Open Source"},
	"#新年快乐，万事如意#大家好":              {"新年快乐，万事如意"},
	"#Go 语言# 入门":                  {"Go 语言"},
	"#golang 很好用#台北":              {"golang"},
	"#你吃了吗？#吃了":                   {"你吃了吗？"},
	"#读《红楼梦》#有感":                  {"读《红楼梦》"},
	"#维生素C#有用":                    {"维生素C"},
	"so Q#小猫#":                    {"小猫"},
	"#2026新年快乐#8点见":               {"2026新年快乐"},
	"#中文, #日本語":                   {"中文", "日本語"},
	"#中文，#日本語、#한국말":               {"中文", "日本語", "한국말"},
	"「#台北」#高雄":                    {"台北", "高雄"},
	"#美食😋#台北":                     {"美食", "台北"},
	"#美食❤\ufe0f#台北":               {"美食", "台北"},
	"#旅行 去#台北#玩":                  {"旅行", "台北"},
	"#旅行 日记#去#台北#玩":               {"旅行 日记", "台北"},
	"#旅行 真好玩！#台北":                 {"旅行", "台北"},
	"#旅行\n好玩#":                    {"旅行"},
	"#旅行。好玩#":                     {"旅行"},
	"你好 #one and #two":            {"one", "two"},
	"我用C#和F#写程序":                  nil,
	"我用C#写了#小游戏#":                 {"小游戏"},
	"#编程 我喜欢C#":                   {"编程"},
	"#C# 很好用":                     nil,
	"见问题#12和#13":                  nil,
	"没有#结尾":                       nil,
	"#按键 请按#\ufe0f\u20e3":         {"按键"},
	"https://example.org/#中文":     nil,
	"https://example.org/a#b#c 好": nil,
	"https://example.org/台北#历史 example.org/北京#历史": nil,
	"https://example.org/a1#话题#":                  {"话题"},
	"https://example.org/a，#话题":                   {"话题"},
	"#开头 " + strings.Repeat("字", 40) + "#":        {"开头"},
}

func TestFindHashtags(t *testing.T) {
	for content, want := range plainCases {
		assert.Equal(t, want, text.FindHashtags(content), "%q", content)
	}
}

func TestFindHashtagsInChinese(t *testing.T) {
	for content, want := range chineseCases {
		assert.Equal(t, want, text.FindHashtags(content), "%q", content)
	}
}

func TestFindHashtagsConformsToTwitterText(t *testing.T) {
	for _, row := range readRows(t, "hashtags.jsonl") {
		assert.Equal(t, row.Expected, append([]string{}, text.FindHashtags(row.Text)...), "%q", row.Text)
	}
}

func TestRealPostsAreAccepted(t *testing.T) {
	for _, row := range readRows(t, "posts/posts.jsonl") {
		content, err := text.Body("content", row.Text, 20_000)
		require.NoError(t, err, "%q", row.Text)
		requireStorableTags(t, content)
	}
}

func FuzzFindHashtags(f *testing.F) {
	for _, cases := range []map[string][]string{plainCases, chineseCases} {
		for content := range cases {
			f.Add(content)
		}
	}
	f.Fuzz(requireStorableTags)
}

// requireStorableTags checks that found tags are pieces of the content, in order, and would be accepted if given.
func requireStorableTags(t *testing.T, content string) {
	rest := content
	for _, name := range text.FindHashtags(content) {
		var found bool
		_, rest, found = strings.Cut(rest, name)
		require.True(t, found, "%q in %q", name, content)

		cleaned, err := text.CleanHashtags("hashtags", []string{name})
		require.NoError(t, err, "%q", content)
		require.Equal(t, []string{"#" + name}, cleaned, "%q", content)
	}
}

func BenchmarkRealPosts(b *testing.B) {
	rows := readRows(b, "posts/posts.jsonl")
	for i := 0; b.Loop(); i++ {
		content, _ := text.Body("content", rows[i%len(rows)].Text, 20_000)
		_, _ = text.Hashtags(nil, content)
	}
}

// The speed in MB/s stays level from the short text to the long one if finding is linear.
func BenchmarkFindHashtagsInRepetitiveText(b *testing.B) {
	for _, unit := range []string{"#", "#a", "#字 ", "a.b/ ", "a.", "1?"} {
		for size, repeats := range map[string]int{"short": 1_000, "long": 100_000} {
			content := "字#" + strings.Repeat(unit, repeats) + "/#"
			b.Run(unit+size, func(b *testing.B) {
				b.SetBytes(int64(len(content)))
				for b.Loop() {
					text.FindHashtags(content)
				}
			})
		}
	}
}

type row struct {
	Text     string
	Expected []string
}

func readRows(t testing.TB, name string) []row {
	t.Helper()
	file, err := os.Open(testenv.SharedData(t, name))
	require.NoError(t, err)
	defer file.Close()

	var rows []row
	for decoder := json.NewDecoder(file); decoder.More(); {
		var next row
		require.NoError(t, decoder.Decode(&next))
		rows = append(rows, next)
	}
	require.NotEmpty(t, rows)
	return rows
}
