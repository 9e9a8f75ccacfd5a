package search

import (
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/text"
	"github.com/pharos-server/pharos/internal/timeline"
)

const (
	titleWeight, hashtagWeight, contentWeight = 3, 2, 1

	// These are BM25's k1 and b. Its average length is a constant here, and its rarity of words is left out, because
	// either would let hidden tweets move a score.
	saturation, lengthPenalty, usualLength = 1.2, 0.75, 25
	// scoreScale makes scores whole numbers, which a cursor can hold and every node compares alike.
	scoreScale = 1000
)

// document is the text of a tweet. No phrase reaches from one field into the next.
type document []field

type field struct {
	words  []text.Word
	weight int
}

func documentOf(body access.Body) document {
	d := document{{text.Words(body.Content), contentWeight}}
	if body.Title != nil {
		d = append(d, field{text.Words(*body.Title), titleWeight})
	}
	for _, hashtag := range body.Hashtags {
		d = append(d, field{text.Words(hashtag), hashtagWeight})
	}
	return d
}

// terms is the sorted set of lists that the tweet belongs in: one for each word and each pair of joined characters.
func (d document) terms() []timeline.Term {
	var terms []timeline.Term
	for _, f := range d {
		for i, word := range f.words {
			if terms = append(terms, timeline.TermOf(word.Text)); word.Joined {
				terms = append(terms, timeline.TermOf(f.words[i-1].Text+word.Text))
			}
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

func (d document) frequency(p phrase) (weighted int) {
	for _, f := range d {
		weighted += f.weight * p.countIn(f.words)
	}
	return weighted
}

func (d document) has(q query) bool {
	return !slices.ContainsFunc(q, func(p phrase) bool { return d.frequency(p) == 0 })
}

// score adds up each phrase, and the whole query as one more, so that words which stand together as typed come first.
func (d document) score(q query) (score int64) {
	length := 0
	for _, f := range d {
		length += len(f.words)
	}
	damping := saturation * (1 - lengthPenalty + lengthPenalty*float64(length)/usualLength)
	for _, p := range append(query{slices.Concat(q...)}, q...) {
		frequency := float64(d.frequency(p))
		score += int64(scoreScale * frequency / (frequency + damping))
	}
	return score
}
