package imaging

import (
	"encoding/binary"
	"slices"
)

// box is the unit of which a HEIC file is built. Many hold further boxes.
type box struct {
	kind string
	body []byte
}

type boxes []box

// fullBoxHeader is the size of the version and flags with which most boxes' bodies begin.
const fullBoxHeader = 4

// splitBoxes returns the whole boxes in data. It ignores the rest, since some phones append what is no box.
func splitBoxes(data []byte) (all boxes) {
	const shortHeader, longHeader, toTheEnd, longSize = 8, 16, 0, 1
	// A photo has a few hundred, while a file of empty ones would make a list several times its own size.
	const maxBoxes = 1 << 16
	for len(data) >= shortHeader && len(all) < maxBoxes {
		header, size := uint64(shortHeader), uint64(binary.BigEndian.Uint32(data))
		if size == toTheEnd {
			size = uint64(len(data))
		} else if size == longSize && len(data) >= longHeader {
			header, size = longHeader, binary.BigEndian.Uint64(data[shortHeader:])
		}
		if size < header || size > uint64(len(data)) {
			break
		}
		all = append(all, box{kind: string(data[4:8]), body: data[header:size]})
		data = data[size:]
	}
	return all
}

// body returns the body of the first box of a kind, or nil.
func (b boxes) body(kind string) []byte {
	if i := slices.IndexFunc(b, func(one box) bool { return one.kind == kind }); i >= 0 {
		return b[i].body
	}
	return nil
}

// within returns the boxes that the first box of a kind holds after skip bytes.
func (b boxes) within(kind string, skip int) boxes {
	body := b.body(kind)
	return splitBoxes(body[min(skip, len(body)):])
}

// fields is the unread part of a box's body.
type fields []byte

// next reads a number of size bytes, or 0 past the end.
func (f *fields) next(size int) uint32 {
	if size > len(*f) {
		*f = nil
		return 0
	}
	var number uint32
	for _, digit := range (*f)[:size] {
		number = number<<8 | uint32(digit)
	}
	*f = (*f)[size:]
	return number
}

// idSize reads a box's version and flags, and returns the size of an item's id in that version.
func (f *fields) idSize() int {
	if version := f.next(fullBoxHeader) >> 24; version > 0 {
		return 4
	}
	return 2
}
