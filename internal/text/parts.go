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
}

// span is where a link, hashtag or mention stands. Its name has no sign.
type span struct {
	kind       PartKind
	start, end int
	name       string
}

// Parts splits content at its links, hashtags and mentions. Joined, the parts are the content again.
func Parts(content string) []*Part {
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
		if s = s.asShown(); s.start >= at && s.name != "" && marked < maxMarkedParts {
			plainUpTo(s.start)
			parts = append(parts, &Part{Kind: s.kind, Text: content[s.start:s.end], Target: &s.name})
			at, marked = s.end, marked+1
		}
	}
	plainUpTo(len(content))
	return parts
}

// asShown gives a hashtag its sign, and a mention its likeliest reading: the longest that stays in one kind of script.
func (s span) asShown() span {
	switch s.kind {
	case Hashtag:
		s.name = "#" + s.name
	case Mention:
		name := s.name
		if runsOn := strings.IndexFunc(name, isUnspaced); runsOn > 0 {
			name = name[:runsOn]
		}
		name = strings.TrimRight(name, ".-")
		s.name, s.end = name, s.end-len(s.name)+len(name)
	}
	return s
}
