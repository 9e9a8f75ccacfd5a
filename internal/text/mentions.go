package text

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxMentions is the most different names in one text that count as mentions.
	MaxMentions = 50
	// maxMentionRunes is beyond any user name that can be typed.
	maxMentionRunes = 100

	atSigns = "@＠"
)

// FindMentions gives the Key of what follows each @ in a title, which may be nil, and content, in order and without
// repeats. E-mail addresses and links hold no mentions.
func FindMentions(title *string, content string) (mentions []string) {
	if title != nil {
		content = *title + "\n" + content
	}
	for found := range mentionSpans(content) {
		if key := Key(found.mentioned()); key != "" && !slices.Contains(mentions, key) {
			mentions = append(mentions, key)
		}
		if len(mentions) == MaxMentions {
			break
		}
	}
	return mentions
}

// mentioned is as much of what follows an @ as could be a name.
func (s span) mentioned() string {
	run := []rune(s.name)
	return string(run[:min(len(run), maxMentionRunes)])
}

func mentionSpans(content string) iter.Seq[span] {
	return func(yield func(span) bool) {
		if !strings.ContainsAny(content, atSigns) {
			return
		}
		links := slices.Collect(linkSpans(content))
		for at := 0; ; {
			sign := strings.IndexAny(content[at:], atSigns)
			if sign < 0 {
				return
			}
			start := at + sign
			at = start + utf8.RuneLen(firstRune(content[start:]))
			for len(links) > 0 && links[0].end <= start {
				links = links[1:]
			}
			if len(links) > 0 && links[0].start < start {
				continue
			}
			before := lastRune(content[:start])
			if before == '/' || (unicode.In(before, unicode.L, unicode.N) || before == '_') && !isUnspaced(before) {
				continue
			}
			end := len(content) - len(strings.TrimLeftFunc(content[at:], isNameRune))
			if !yield(span{kind: Mention, start: start, end: end, name: content[at:end]}) {
				return
			}
		}
	}
}

// MentionReadings lists the names that a mention may stand for, the longest first. A full stop may end the sentence
// and not the name, and Chinese runs on after a name with no space.
func MentionReadings(mention string) []string {
	readings := []string{mention}
	for name := mention; ; {
		last := lastRune(name)
		if name = name[:len(name)-utf8.RuneLen(last)]; name == "" {
			return readings
		}
		rest := strings.TrimLeft(mention[len(name):], ".-")
		if rest == "" || isUnspaced(firstRune(rest)) {
			readings = append(readings, name)
		}
	}
}

func isNameRune(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M, unicode.N) && r != emojiStyle || strings.ContainsRune("_.-", r)
}
