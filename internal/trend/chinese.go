package trend

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-ego/gse"
)

// segmenter is loaded on first need, since it is large. It takes both dictionaries: the Traditional one lacks every word
// that is written the same in Simplified.
var segmenter = sync.OnceValues(func() (*gse.Segmenter, error) {
	s := &gse.Segmenter{SkipLog: true}
	return s, errors.Join(s.LoadDictEmbed("zh"), s.LoadStopEmbed())
})

// functionWords are the first letters of the dictionary's tags for conjunctions, adverbs, interjections, directions,
// numerals, onomatopoeia, prepositions, measure words, pronouns, times and particles.
const functionWords = "cdefmopqrtuy"

// chineseWords gives the words of a stretch of Han characters that say what it is about.
func chineseWords(han string) ([]string, error) {
	if utf8.RuneCountInString(han) < minWordRunes {
		return nil, nil
	}
	s, err := segmenter()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(s.Cut(han, false), func(word string) bool {
		_, tag, _ := s.Find(word)
		return s.IsStop(word) || tag != "" && strings.Contains(functionWords, tag[:1])
	}), nil
}
