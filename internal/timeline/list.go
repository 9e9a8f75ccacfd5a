// Package timeline finds the tweets that a viewer may see, newest first, at a cost that follows the size of the page
// and not the number of tweets hidden from them.
//
// It keeps time-ordered lists: one for the public, one for each user and named group that a view list names, and one
// for each value of each filter. A page merges the viewer's few lists, intersects them with the filters' lists, and
// hands what is left to the door. A list must hold every tweet that belongs in it; it may hold others for a while.
package timeline

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/text"
)

// list identifies a list: its kind in the top byte, then an id or the hash of a text. It is stored.
type list int64

type kind int64

const idBits = 56

// The kinds up to locationKind, and keptKind, are rows of timeline_entries, and termKind of search_entries. The others
// are indexes of the tweets table itself.
const (
	publicKind kind = iota + 1
	userKind
	groupKind
	hashtagKind
	categoryKind
	locationKind
	authorKind
	parentKind
	sourceKind
	rootKind
	termKind
	keptKind
)

var publicList, rootList = publicKind.of(0), rootKind.of(0)

func (k kind) of(id int64) list { return list(int64(k)<<idBits | id&(1<<idBits-1)) }

func (k kind) appendOf(lists []list, ids []int64) []list {
	lists = slices.Grow(lists, len(ids))
	for _, id := range ids {
		lists = append(lists, k.of(id))
	}
	return lists
}

// ofText may give two texts one list, which costs time only: candidates are checked against the filter itself.
func (k kind) ofText(key string) list {
	hash := sha256.Sum256([]byte(key))
	return k.of(int64(binary.BigEndian.Uint64(hash[:])))
}

func (l list) kind() kind { return kind(l >> idBits) }
func (l list) id() int64  { return int64(l) & (1<<idBits - 1) }

// rows says where the list is stored: the table, its column for a tweet's sequence number, and the condition.
func (l list) rows() (table, seq, condition string) {
	switch l.kind() {
	case authorKind:
		return "tweets", "id", fmt.Sprint("author_id = ", l.id())
	case parentKind:
		return "tweets", "id", fmt.Sprint("parent_id = ", l.id())
	case sourceKind:
		return "tweets", "id", fmt.Sprint("view_source_id = ", l.id())
	case rootKind:
		return "tweets", "id", "parent_id IS NULL"
	case termKind:
		return "search_entries", "tweet_id", fmt.Sprint("list = ", int64(l))
	default:
		return "timeline_entries", "tweet_id", fmt.Sprint("list = ", int64(l))
	}
}

func hashtagList(hashtag string) list            { return hashtagKind.ofText(text.HashtagKey(hashtag)) }
func locationList(location string) list          { return locationKind.ofText(text.Key(location)) }
func categoryList(category access.Category) list { return categoryKind.ofText(string(category)) }

// Place is where a tweet stands in every list.
type Place struct {
	Time int64
	Seq  int64
}

// linkTime is the time of an entry that stands for all the replies under a linked source. It is later than any tweet,
// so links come first in a list, and is exact as a Redis score.
const linkTime = 1 << 52

var (
	// top is above every entry.
	top = Place{Time: linkTime + 1}
	// Newest is above every tweet.
	Newest = Place{Time: linkTime}
	// Oldest is below every entry.
	Oldest = Place{Time: -linkTime}
)

// PlaceOf gives a tweet's place.
func PlaceOf(tweet *access.Tweet) Place { return Place{Time: tweet.CreateTime, Seq: tweet.Seq} }

func placeOf(record *access.Record) Place { return Place{Time: record.CreateTime, Seq: record.Seq} }

func seqsAt(places []Place) []int64 {
	seqs := make([]int64, len(places))
	for i, at := range places {
		seqs[i] = at.Seq
	}
	return seqs
}

// Below reports whether p comes after other, going newest first.
func (p Place) Below(other Place) bool {
	return p.Time < other.Time || p.Time == other.Time && p.Seq < other.Seq
}

func newestFirst(a, b Place) int {
	return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(b.Seq, a.Seq))
}
