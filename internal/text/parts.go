package text

import (
	"iter"
	"slices"
	"strings"
)

// maxMarkedParts is the most links, hashtags and mentions that one text is split at. The rest of it is plain.
const maxMarkedParts = 200

// PartKind is a value of TextKind.
type PartKind string

// The kinds.
const (
	Plain   PartKind = "TEXT"
	Hashtag PartKind = "HASHTAG"
	Mention PartKind = "MENTION"
	Link    PartKind = "LINK"
)

// Part is a stretch of a text. Target is what it points to, and nil for plain text.
type Part struct {
	Kind   PartKind
	Text   string
	Target *string
	// UserID is whom a mention is bound to, or zero.
	UserID int64
}

// span is where a link, hashtag or mention stands. Its name has no sign.
type span struct {
	kind       PartKind
	start, end int
	name       string
	userID     int64
}

// Parts splits content at its links, hashtags and mentions. Joined, the parts are the content again.
func Parts(content string, mentions Mentions) []*Part {
	owners := mentions.Decode()
	var spans []span
	for _, found := range []iter.Seq[span]{linkSpans(content), hashtagSpans(content), mentionSpans(content)} {
		spans = slices.AppendSeq(spans, found)
	}
	slices.SortStableFunc(spans, func(a, b span) int { return a.start - b.start })
	var parts []*Part
	at, marked := 0, 0
	plainUpTo := func(end int) {
		if end > at {
			parts = append(parts, &Part{Kind: Plain, Text: content[at:end]})
		}
	}
	for _, s := range spans {
		if marked == maxMarkedParts {
			break
		}
		if s = s.asShown(owners); s.start >= at && s.name != "" {
			plainUpTo(s.start)
			parts = append(parts, &Part{Kind: s.kind, Text: content[s.start:s.end], Target: &s.name, UserID: s.userID})
			at, marked = s.end, marked+1
		}
	}
	plainUpTo(len(content))
	return parts
}

// asShown gives a hashtag its sign, and a mention the reading that it is bound by. One that is not bound gets its
// likeliest: the longest that stays in one kind of script.
func (s span) asShown(owners Owners) span {
	switch s.kind {
	case Hashtag:
		s.name = "#" + s.name
	case Mention:
		name := s.name
		if runsOn := strings.IndexFunc(name, isUnspaced); runsOn > 0 {
			name = name[:runsOn]
		}
		name = strings.TrimRight(name, ".-")
		if len(owners) > 0 {
			if key := owners.reading(Key(s.mentioned())); key != "" {
				name, s.userID = typedAs(s.mentioned(), key), owners[key]
			}
		}
		s.name, s.end = name, s.end-len(s.name)+len(name)
	}
	return s
}

// typedAs gives the start of some text that has a Key. Most letters keep their length in it.
func typedAs(typed, key string) string {
	if len(key) <= len(typed) && Key(typed[:len(key)]) == key {
		return typed[:len(key)]
	}
	for end := range typed {
		if Key(typed[:end]) == key {
			return typed[:end]
		}
	}
	return typed
}
