package trend

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	// maxWords is how many different words of one tweet count, beside its hashtags. It keeps each write short.
	maxWords = 100
	// A word of more characters than maxWordRunes is not one that people share.
	minWordRunes, maxWordRunes = 2, 40
	maxHashtagRunes            = 200
)

//go:embed stopwords.txt
var stopWordList string

var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(stopWordList) {
		set[word] = true
	}
	return set
}()

// notProse matches links, e-mail addresses, mentions and the HTML entities of pasted text.
var notProse = regexp.MustCompile(`(https?://|www\.)[!-~]+|[\w.+-]*@[\w.-]+|&#?\w+;`)

// keywordsOf gives a tweet's hashtags, and the different words of the rest of its title and content.
func keywordsOf(body access.Body) ([]string, error) {
	var hashtags, words []string
	for _, hashtag := range body.Hashtags {
		if key := "#" + text.HashtagKey(hashtag); utf8.RuneCountInString(key) <= maxHashtagRunes {
			hashtags = append(hashtags, key)
		}
	}
	for _, run := range text.Runs(prose(body, hashtags)) {
		found, err := wordsOf(run)
		if err != nil {
			return nil, err
		}
		for _, word := range found {
			if isKeyword(word) && !slices.Contains(words, word) {
				if words = append(words, word); len(words) == maxWords {
					return append(hashtags, words...), nil
				}
			}
		}
	}
	return append(hashtags, words...), nil
}

func prose(body access.Body, hashtags []string) string {
	s := text.Key(text.OrEmpty(body.Title) + " " + body.Content)
	if strings.ContainsAny(s, "@&/") || strings.Contains(s, "www.") {
		s = notProse.ReplaceAllLiteralString(s, " ")
	}
	// The longest go first, so that #go leaves nothing of #golang behind.
	for _, hashtag := range slices.SortedFunc(slices.Values(hashtags), func(a, b string) int { return len(b) - len(a) }) {
		s = strings.ReplaceAll(s, hashtag, " ")
	}
	return s
}

// wordsOf splits a run. Of the unspaced scripts, Chinese has a dictionary, and a stretch of katakana or Hangul is
// close enough to a word. The others trend by their hashtags alone.
func wordsOf(run string) ([]string, error) {
	if !text.IsUnspaced(run) {
		return []string{run}, nil
	}
	words := strings.FieldsFunc(run, func(r rune) bool { return r != 'ー' && !unicode.In(r, unicode.Katakana, unicode.Hangul) })
	for _, han := range strings.FieldsFunc(run, func(r rune) bool { return !unicode.Is(unicode.Han, r) }) {
		found, err := chineseWords(han)
		if err != nil {
			return nil, err
		}
		words = append(words, found...)
	}
	return words, nil
}

func isKeyword(word string) bool {
	length := utf8.RuneCountInString(word)
	return length >= minWordRunes && length <= maxWordRunes && !stopWords[word] && strings.ContainsFunc(word, unicode.IsLetter)
}
