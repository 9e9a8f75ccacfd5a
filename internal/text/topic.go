package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxPhraseRunes bounds a topic that is more than one word. Two signs further apart are unlikely to be a pair.
const maxPhraseRunes = 40

// topic returns the name of the Weibo-style topic, "#话题#", whose opening sign stands between before and after in a
// Chinese text, or "". Chinese has no spaces to mark a tag off, so a topic may touch its neighbours and hold
// punctuation; the work is in telling a pair of signs from two that have nothing to do with each other.
func topic(before, after string, inLink bool) string {
	end := strings.IndexAny(after, hashSigns)
	if end <= 0 {
		return ""
	}
	name := after[:end]
	_, signSize := utf8.DecodeRuneInString(after[end:])
	rest := after[end+signSize:]

	switch {
	case !strings.ContainsFunc(name, unicode.IsLetter), isKeycapTail(rest):
		return ""
	case lastRune(before) == '&', takesSharp(before): // &#x4e2d; and C#
		return ""
	case joinsNumbers(name, rest):
		return ""
	case !hasHan(name) && (inLink || takesSharp(name) || isLatin(lastRune(before))): // #C# and page#a#b
		return ""
	case strings.TrimLeftFunc(name, isTagRune) == "":
		return name
	case inLink || !isPhrase(name) || opensNextTag(name, rest) || opensNextTopic(rest):
		return ""
	}
	return name
}

// isPhrase reports whether name, which holds spaces or punctuation, reads as one topic rather than as running text.
func isPhrase(name string) bool {
	return utf8.RuneCountInString(name) <= maxPhraseRunes &&
		name == strings.TrimSpace(name) &&
		!takesSharp(name) &&
		!strings.Contains(name, "://") &&
		!strings.ContainsFunc(name, func(r rune) bool {
			// Japanese and Korean write ordinary hashtags, with sentences between them.
			return r == '。' || r == utf8.RuneError || unicode.IsControl(r) || isLineBreak(r) ||
				unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
		})
}

// opensNextTag reports whether the sign between name and rest starts an ordinary hashtag, as in "#中文，#日本語",
// rather than closing a topic, as in "#你好吗？#我很好" and "#读《红楼梦》#有感".
func opensNextTag(name, rest string) bool {
	last := lastRune(name)
	isSpaced := strings.ContainsFunc(name, unicode.IsSpace)
	switch {
	case !isTagRune(firstRune(rest)):
		return false
	case !isTagBoundary(last): // "#golang 很好用#台北". A topic with a space in it is nearly always set off by another.
		_, paired := cutWordAndSign(rest)
		return isSpaced && hasHan(name) && !paired
	case isSpaced || !hasHan(name):
		return true
	}
	closesOwnBracket := unicode.In(last, unicode.Pe, unicode.Pf) &&
		strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Ps, unicode.Pi) })
	return !closesOwnBracket && !strings.ContainsRune("!?！？%", last)
}

// opensNextTopic reports whether the sign before rest has a likelier partner ahead, as in "#旅行 去#台北#玩".
// It has not if that partner is needed for a further pair, as in "#旅行 日记#去#台北#玩".
func opensNextTopic(rest string) bool {
	rest, paired := cutWordAndSign(rest)
	_, partnerTaken := cutWordAndSign(rest)
	return paired && !partnerTaken
}

func cutWordAndSign(s string) (rest string, found bool) {
	rest = strings.TrimLeftFunc(s, isTagRune)
	sign, size := utf8.DecodeRuneInString(rest)
	return rest[size:], len(rest) < len(s) && isHashSign(sign)
}

// takesSharp reports whether a # after s would spell a note or a programming language: C#, F#, J#.
func takesSharp(s string) bool {
	return strings.ContainsAny(loneLetterAtEnd(s), "abcdefgj")
}

// loneLetterAtEnd returns the key of the one-letter Latin word that ends s, or "".
func loneLetterAtEnd(s string) string {
	last, size := utf8.DecodeLastRuneInString(s)
	if previous := lastRune(s[:len(s)-size]); !isLatin(last) || isLatin(previous) || unicode.IsDigit(previous) {
		return ""
	}
	return Key(string(last))
}

// joinsNumbers reports whether the signs mark two numbers with a conjunction between them, as in "见#12和#13".
func joinsNumbers(name, rest string) bool {
	const maxConjunctionRunes = 2
	between := strings.TrimLeftFunc(name, unicode.IsDigit)
	return between != name && unicode.IsDigit(firstRune(rest)) && utf8.RuneCountInString(between) <= maxConjunctionRunes
}

func hasHan(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Han, r) })
}

func isLatin(r rune) bool { return unicode.Is(unicode.Latin, r) }
