package search

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	maxQueryLength = 200
	// maxTerms is the most lists that one search reads. More would hardly narrow it.
	maxTerms = 8

	quotationMarks = `"“”„«»「」『』`
	// connectors make a phrase without quotes: node.js, don't, e-mail.
	connectors = `.'’-_@`
)

// cleanQuery gives what was typed or pasted as one line.
func cleanQuery(typed string) (string, error) {
	line, err := text.Line("query", strings.Join(strings.Fields(typed), " "), maxQueryLength)
	if line == "" && err == nil {
		return "", fault.BadInput("query", "query is blank; give something to search for")
	}
	return line, err
}

// phrase is words that must come one straight after another.
type phrase []text.Word

// query is phrases that must all be found.
type query []phrase

// parse takes anything: a quotation that is left open runs to the end, and other punctuation only separates.
func parse(line string) (q query) {
	line = text.Key(line)
	for quoted := false; line != ""; quoted = !quoted {
		end := strings.IndexAny(line, quotationMarks)
		if end < 0 {
			end = len(line)
		}
		parts := []string{line[:end]}
		if !quoted {
			parts = strings.FieldsFunc(line[:end], separatesPhrases)
		}
		for _, part := range parts {
			q = q.with(text.Words(part))
		}
		line = dropFirstRune(line[end:])
	}
	return q
}

func separatesPhrases(r rune) bool {
	const suffixes = "#+" // c#, c++
	return unicode.IsSpace(r) || unicode.In(r, unicode.P, unicode.Sm) && !strings.ContainsRune(connectors+suffixes, r)
}

func dropFirstRune(s string) string {
	for i := range s {
		if i > 0 {
			return s[i:]
		}
	}
	return ""
}

func (q query) with(p phrase) query {
	if len(p) == 0 || slices.ContainsFunc(q, func(other phrase) bool { return slices.Equal(p, other) }) {
		return q
	}
	return append(q, p)
}

// terms are some of the words and pairs of characters that every hit has, and that have lists.
func (q query) terms() (terms query) {
	for _, p := range q {
		for i, word := range p {
			if word.Joined {
				terms = terms.with(phrase{{Text: p[i-1].Text}, word})
			} else if i+1 == len(p) || !p[i+1].Joined {
				terms = terms.with(phrase{word})
			}
		}
	}
	// The longer a word, the rarer it tends to be.
	slices.SortStableFunc(terms, func(a, b phrase) int { return len(b.String()) - len(a.String()) })
	return terms[:min(len(terms), maxTerms)]
}

// String runs the words together, as those of a term are.
func (p phrase) String() string {
	var joined strings.Builder
	for _, word := range p {
		joined.WriteString(word.Text)
	}
	return joined.String()
}

// countIn counts the places where the phrase is found.
func (p phrase) countIn(words []text.Word) (count int) {
	same := func(wanted, found text.Word) bool {
		return wanted.Text == found.Text && (found.Joined || !wanted.Joined)
	}
	for ; len(words) >= len(p); words = words[1:] {
		if slices.EqualFunc(p, words[:len(p)], same) {
			count++
		}
	}
	return count
}
