package text

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	hashSigns = "#＃"
	// tagConnectors are the joiners and punctuation that some script writes inside a word.
	tagConnectors = "_" +
		"\u200c\u200d" + // zero-width non-joiner and joiner: Persian, Sinhala
		"\u00b7" + // middle dot: Catalan
		"\u05be\u05f3\u05f4" + // maqaf, geresh and gershayim: Hebrew
		"\u0f0b\u0f0c" + // tsheg: Tibetan
		"\u3003\u301c\u309b\u309c\u30a0\u30fb\uff5e" + // ditto, wave dashes, voicing marks and dividers: Japanese
		"\ua67e" // kavyka: Cyrillic

	textStyle  = '\ufe0e'
	emojiStyle = '\ufe0f'
	keycap     = '\u20e3'
)

// FindHashtags returns the hashtags written in content, in order, without # and with repeats. It follows the rules of
// twitter-text, and also reads the Chinese form "#话题#". A run longer than [MaxHashtagLength] is not a hashtag.
// It takes linear time.
func FindHashtags(content string) (names []string) {
	for found := range hashtagSpans(content) {
		names = append(names, found.name)
	}
	return names
}

func hashtagSpans(content string) iter.Seq[span] {
	return func(yield func(span) bool) {
		if !strings.Contains(content, "#") && !strings.Contains(content, "＃") {
			return
		}
		chinese, inLink := hasHan(content), false
		for at := 0; at < len(content); {
			r, size := utf8.DecodeRuneInString(content[at:])
			before, after := content[:at], content[at+size:]
			at += size
			inLink = inLink && isLinkRune(r) || (r == '/' || r == '?') && endsWithHost(before)
			if !isHashSign(r) || isKeycapTail(after) {
				continue
			}

			found := span{kind: Hashtag, start: len(before)}
			if chinese {
				found.name = topic(before, after, inLink)
			}
			if found.name != "" {
				at += len(found.name) + utf8.RuneLen(firstRune(after[len(found.name):])) // The closing sign opens nothing.
				found.end, inLink = at, false
			} else if !inLink {
				found.name = plainTag(before, after)
				found.end = at + len(found.name)
			}
			if found.name != "" && checkEncodingAndSize(hashtagsField, found.name, MaxHashtagLength) == nil && !yield(found) {
				return
			}
		}
	}
}

// plainTag returns the name of the ordinary hashtag whose sign stands between before and after, or "".
func plainTag(before, after string) string {
	if !isTagBoundary(lastRune(before)) {
		return ""
	}
	rest := strings.TrimLeftFunc(after, isTagRune)
	name := after[:len(after)-len(rest)]
	if !strings.ContainsFunc(name, isLetterOrMark) || isHashSign(firstRune(rest)) || strings.HasPrefix(rest, "://") {
		return ""
	}
	return name
}

// isTagBoundary reports whether a hashtag may follow r. An ampersand would make it an HTML entity, and the two style
// selectors, although marks, only end an emoji.
func isTagBoundary(r rune) bool {
	return r == textStyle || r == emojiStyle || r != '&' && !isTagRune(r)
}

// isKeycapTail reports whether the text after a hash sign turns it into the emoji #️⃣.
func isKeycapTail(after string) bool {
	r := firstRune(after)
	return r == emojiStyle || r == keycap
}

func isHashSign(r rune) bool { return r == '#' || r == '＃' }

func isTagRune(r rune) bool {
	return isLetterOrMark(r) || unicode.IsDigit(r) || strings.ContainsRune(tagConnectors, r)
}

func isLetterOrMark(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// firstRune and lastRune return utf8.RuneError for an empty string, which belongs to no class used here.
func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}
