package bert

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// normaliser is a step, or a list of steps, as tokenizer.json has them.
type normaliser struct {
	Type  string
	Table []byte       `json:"precompiled_charsmap"`
	Steps []normaliser `json:"normalizers"`
}

// characterMap is the table by which SentencePiece normalises a text. NFKC is near it, but not what the model saw.
type characterMap struct {
	// trie is a double array as the library darts-clone lays it out. Its values are places in replacements.
	trie []uint32
	// replacements each end with a zero.
	replacements []byte
}

func (n normaliser) characterMap() (*characterMap, error) {
	var table []byte
	for _, step := range append(n.Steps, n) {
		switch step.Type {
		case "Precompiled":
			table = step.Table
		case "Sequence", "Strip", "Replace": // beside a table, these only tidy spaces
		default:
			return nil, fmt.Errorf("its normalizer is %q, and only Precompiled is supported", step.Type)
		}
	}
	if len(table) < 8 {
		return nil, errors.New("it has no precompiled_charsmap")
	}
	size, table := int64(binary.LittleEndian.Uint32(table)), table[4:]
	if size > int64(len(table)) {
		return nil, errors.New("its precompiled_charsmap is cut short")
	}
	c := &characterMap{trie: make([]uint32, size/4), replacements: table[size:]}
	_, err := binary.Decode(table, binary.LittleEndian, c.trie)
	return c, err
}

// apply normalises a text until it has read or written about limit bytes. What it returns is valid UTF-8.
func (c *characterMap) apply(text string, limit int) string {
	var normal strings.Builder
	for read := 0; read < min(len(text), limit) && normal.Len() < limit; {
		replacement, width := c.longestMatch(text[read:])
		if width > 0 {
			normal.Write(replacement)
		} else {
			var r rune
			r, width = utf8.DecodeRuneInString(text[read:])
			normal.WriteRune(r)
		}
		read += width
	}
	return normal.String()
}

func (c *characterMap) longestMatch(text string) (replacement []byte, width int) {
	const isValue, hasValue, isFar = 1 << 31, 1 << 8, 1 << 9
	children := func(unit uint32) uint32 { return unit >> 10 << (unit & isFar >> 6) }
	node := children(c.unit(0))
	for i := 0; i < len(text) && text[i] != 0; i++ {
		node ^= uint32(text[i])
		unit := c.unit(node)
		if unit&(isValue|0xff) != uint32(text[i]) {
			break
		}
		node ^= children(unit)
		if place := int(c.unit(node) &^ isValue); unit&hasValue != 0 && place < len(c.replacements) {
			replacement, _, _ = bytes.Cut(c.replacements[place:], []byte{0})
			width = i + 1
		}
	}
	return replacement, width
}

// unit matches nothing outside the trie, where only a damaged file can point.
func (c *characterMap) unit(node uint32) uint32 {
	if uint64(node) >= uint64(len(c.trie)) {
		return 0
	}
	return c.trie[node]
}
