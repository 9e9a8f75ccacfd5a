package bert

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	wordStart = "▁"
	// unknownPenalty is how much less likely than the rarest piece an unknown character is, as SentencePiece has it.
	unknownPenalty = 10
	// maxTextBytes bounds the work for a text with no spaces. It is more than maxTokens of the longest pieces take.
	maxTextBytes = 8 << 10
)

// tokenizer is SentencePiece's unigram model. The Go libraries for it either read BPE alone, or miss every piece of
// more than 20 bytes.
type tokenizer struct {
	characters *characterMap
	pieces     map[string]piece
	unknown    piece
	// begin and end are the ids that frame a text, and size is the number of ids.
	begin, end, size int
	// longest is the most bytes in a piece.
	longest int
}

type piece struct {
	id    int32
	score float32
}

func readTokenizer(path string) (*tokenizer, error) {
	var file struct {
		Normalizer normaliser
		Model      struct {
			Type    string
			Unknown int32 `json:"unk_id"`
			Vocab   [][2]any
		}
		Special []struct{ Content string } `json:"added_tokens"`
	}
	err := readJSON(path, &file)
	// Other kinds have another form of vocabulary, so their kind says more than the error does.
	if kind := file.Model.Type; kind != "Unigram" && (kind != "" || err == nil) {
		return nil, fmt.Errorf("%s has a tokenizer of type %q, and only Unigram is supported", path, kind)
	}
	if err != nil {
		return nil, err
	}
	t := &tokenizer{size: len(file.Model.Vocab), unknown: piece{id: file.Model.Unknown}}
	if t.characters, err = file.Normalizer.characterMap(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	t.pieces = make(map[string]piece, t.size)
	for id, entry := range file.Model.Vocab {
		text, _ := entry[0].(string)
		score, _ := entry[1].(float64)
		t.pieces[text] = piece{int32(id), float32(score)}
		t.longest, t.unknown.score = max(t.longest, len(text)), min(t.unknown.score, float32(score)-unknownPenalty)
	}
	begin, hasBegin := t.pieces["<s>"]
	end, hasEnd := t.pieces["</s>"]
	if !hasBegin || !hasEnd || t.unknown.id < 0 || int(t.unknown.id) >= t.size {
		return nil, fmt.Errorf("%s lacks one of the tokens <s>, </s> and <unk>", path)
	}
	t.begin, t.end = int(begin.id), int(end.id)
	for _, special := range file.Special {
		delete(t.pieces, special.Content) // typed by a user, they are just text
	}
	return t, nil
}

// encode gives at most limit tokens, the two that frame the text included.
func (t *tokenizer) encode(text string, limit int) []int {
	ids := []int{t.begin}
	for word := range strings.FieldsSeq(t.characters.apply(text, maxTextBytes)) {
		if ids = append(ids, t.split(wordStart+word)...); len(ids) >= limit {
			break
		}
	}
	return append(ids[:min(len(ids), limit-1)], t.end)
}

// split finds the likeliest pieces of a word.
func (t *tokenizer) split(word string) (ids []int) {
	type path struct {
		score     float64
		start, id int
	}
	best := slices.Repeat([]path{{score: math.Inf(-1)}}, len(word)+1)
	best[0].score = 0
	for start := range word {
		_, width := utf8.DecodeRuneInString(word[start:])
		for end := start + width; end <= min(len(word), start+max(width, t.longest)); end++ {
			if end < len(word) && !utf8.RuneStart(word[end]) {
				continue
			}
			next, known := t.pieces[word[start:end]]
			if !known && end == start+width {
				next, known = t.unknown, true
			}
			if score := best[start].score + float64(next.score); known && score > best[end].score {
				best[end] = path{score, start, int(next.id)}
			}
		}
	}
	for end := len(word); end > 0; end = best[end].start {
		// Unknown characters in a row make one token.
		if id := best[end].id; id != int(t.unknown.id) || len(ids) == 0 || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids)
	return ids
}
