package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is the unit in which text is searched: a word, a symbol such as an emoji, or one character of a script whose
// words cannot be told apart without a dictionary.
type Word struct {
	Text string
	// Joined says that it and the word before it are such characters, with nothing between them.
	Joined bool
}

// Hangul has spaces, but writes particles as part of the word before them.
var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

// Words splits the [Key] of a text. Punctuation only separates, except in names such as "c++" and "c#".
func Words(s string) []Word {
	s = Key(s)
	words := make([]Word, 0, len(s)/4+1)
	for afterUnspaced := false; s != ""; {
		r, size := utf8.DecodeRuneInString(s)
		unspaced := isUnspaced(r)
		switch {
		case unspaced:
			size += lengthWhile(s[size:], isSpellingMark)
			words = append(words, Word{Text: s[:size], Joined: afterUnspaced})
		case unicode.IsLetter(r) || unicode.IsNumber(r):
			size = wordLength(s)
			words = append(words, Word{Text: s[:size]})
		case unicode.Is(unicode.So, r):
			if next, more := utf8.DecodeRuneInString(s[size:]); isHalfOfFlag(r) && isHalfOfFlag(next) {
				size += more
			}
			words = append(words, Word{Text: s[:size]})
		case unicode.Is(unicode.Variation_Selector, r):
			unspaced = afterUnspaced
		}
		s, afterUnspaced = s[size:], unspaced
	}
	return words
}

// Runs is [Words] with the characters that are joined put together again.
func Runs(s string) []string {
	var runs []string
	var run strings.Builder
	words := Words(s)
	for i, word := range words {
		if run.WriteString(word.Text); i+1 == len(words) || !words[i+1].Joined {
			runs = append(runs, run.String())
			run.Reset()
		}
	}
	return runs
}

// IsUnspaced reports whether a word or run is in a script that [Words] splits into characters.
func IsUnspaced(word string) bool { return isUnspaced(firstRune(word)) }

func isUnspaced(r rune) bool {
	const firstThai = 0x0E00
	return r >= firstThai && (unicode.IsLetter(r) || unicode.Is(unicode.Nl, r)) && (r == 'ー' || unicode.In(r, unspacedScripts...))
}

// wordLength measures the word of a spaced script with which s begins.
func wordLength(s string) int {
	const joiners = "\u200c\u200d"
	size := lengthWhile(s, func(r rune) bool {
		return (unicode.IsLetter(r) || unicode.IsNumber(r)) && !isUnspaced(r) ||
			r >= utf8.RuneSelf && (isSpellingMark(r) || strings.ContainsRune(joiners, r))
	})
	switch {
	case size == 1 && unicode.IsLetter(rune(s[0])) && strings.HasPrefix(s[1:], "++"):
		return len("c++")
	case size == 1 && strings.HasPrefix(s[1:], "#") && takesSharp(s[:1]) && !isLatin(firstRune(s[2:])):
		return len("c#")
	}
	return len(strings.TrimRight(s[:size], joiners))
}

func isSpellingMark(r rune) bool {
	return unicode.In(r, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r)
}

func isHalfOfFlag(r rune) bool { return unicode.Is(unicode.Regional_Indicator, r) }

func lengthWhile(s string, keep func(rune) bool) int {
	return len(s) - len(strings.TrimLeftFunc(s, keep))
}
