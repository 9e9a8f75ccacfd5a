package search

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent/indexedtweet"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/timeline"
)

// indexed is the entries of one tweet. The zero value is none.
type indexed struct {
	time int64
	// terms is a sorted set.
	terms []timeline.Term
}

// entry is a row of search_entries.
type entry struct {
	term timeline.Term
	timeline.Place
}

// store makes the entries of some tweets what they should be.
func store(ctx context.Context, tx *changelog.Tx, seqs []int64, wanted map[int64]indexed) error {
	var outdated, current []entry
	err := database.InChunks(seqs, func(chunk []int64) error {
		stored, err := replaceIndexed(ctx, tx, chunk, wanted)
		for _, seq := range chunk {
			outdated = stored[seq].appendExcept(outdated, seq, wanted[seq])
			// Those that should be there already are written too, which is how a reindex mends a list.
			current = wanted[seq].appendExcept(current, seq, indexed{})
		}
		return err
	})
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(outdated, database.MaxTerms) {
		keys := make([]string, len(chunk))
		for i, e := range chunk {
			keys[i] = fmt.Sprintf("list = %d AND create_time = %d AND tweet_id = %d", e.term, e.Time, e.Seq)
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM search_entries WHERE "+strings.Join(keys, " OR ")); err != nil {
			return err
		}
	}
	// In the order of the key, neighbouring rows share the pages that they are written to.
	slices.SortFunc(current, func(a, b entry) int { return cmp.Or(cmp.Compare(a.term, b.term), cmp.Compare(a.Seq, b.Seq)) })
	rows := make([]string, len(current))
	for i, e := range current {
		rows[i] = database.Tuple(int64(e.term), e.Time, e.Seq)
	}
	tx.Replace("search_entries (list, create_time, tweet_id)", rows)
	return nil
}

// appendExcept adds the tweet's entries, less those that it has in another version.
func (i indexed) appendExcept(entries []entry, seq int64, other indexed) []entry {
	for _, term := range i.terms {
		if _, shared := slices.BinarySearch(other.terms, term); !shared {
			entries = append(entries, entry{term, timeline.Place{Time: i.time, Seq: seq}})
		}
	}
	return entries
}

// replaceIndexed records which entries the tweets are to have, and gives those that they had.
func replaceIndexed(ctx context.Context, tx *changelog.Tx, seqs []int64, wanted map[int64]indexed) (map[int64]indexed, error) {
	old, err := tx.IndexedTweet.Query().Where(indexedtweet.IDIn(seqs...)).All(ctx)
	if err != nil {
		return nil, err
	}
	stored := make(map[int64]indexed, len(old))
	for _, row := range old {
		terms := make([]timeline.Term, len(row.Terms)/8)
		for i := range terms {
			terms[i] = timeline.Term(binary.LittleEndian.Uint64(row.Terms[8*i:]))
		}
		stored[row.ID] = indexed{time: row.CreateTime, terms: terms}
	}
	if len(old) > 0 {
		if _, err := tx.IndexedTweet.Delete().Where(indexedtweet.IDIn(seqs...)).Exec(ctx); err != nil {
			return nil, err
		}
	}
	var rows []string
	for _, seq := range seqs {
		var terms []byte
		for _, term := range wanted[seq].terms {
			terms = binary.LittleEndian.AppendUint64(terms, uint64(term))
		}
		if terms != nil {
			rows = append(rows, fmt.Sprintf("(%d,%d,x'%x')", seq, wanted[seq].time, terms))
		}
	}
	tx.Insert("indexed_tweets (id, create_time, terms)", rows)
	return stored, nil
}
