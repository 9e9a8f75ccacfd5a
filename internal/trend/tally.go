package trend

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/keywordcount"
	"github.com/pharos-server/pharos/ent/keyworduse"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// use is a word in a week, by one person or, with no author, by anyone.
type use struct {
	week, authorID int64
	word           string
}

// id is a hash under the low bits of the week, which keep the rows being written close together.
func (u use) id() int64 {
	const weekBits, hashBits = 6, 57
	key := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, uint64(u.week)), uint64(u.authorID))
	hash := sha256.Sum256(append(key, u.word...))
	return u.week&(1<<weekBits-1)<<hashBits | int64(binary.BigEndian.Uint64(hash[:])>>(64-hashBits))
}

// tally is changes to numbers that are stored.
type tally map[use]int64

func (t tally) add(tweets []*ent.CountedTweet, sign int64) {
	for _, tweet := range tweets {
		for _, word := range database.SplitLines(tweet.Words) {
			t[use{tweet.Week, tweet.AuthorID, word}] += sign
		}
	}
}

// total is a number as it is after a change.
type total struct {
	use
	id, before, after int64
}

// store changes each person's number of tweets, and a word's number of people where that is their first or last.
func (t tally) store(ctx context.Context, tx *changelog.Tx) error {
	uses, err := t.totals(ctx, tx, keyworduse.Table, keyworduse.FieldTweets)
	if err != nil {
		return err
	}
	people := tally{}
	var rows []string
	for _, u := range uses {
		if people[use{week: u.week, word: u.word}] += min(u.after, 1) - min(u.before, 1); u.after > 0 {
			rows = append(rows, database.Tuple(u.id, u.after))
		}
	}
	tx.Replace("keyword_uses (id, tweets)", rows)
	counts, err := people.totals(ctx, tx, keywordcount.Table, keywordcount.FieldPeople)
	if err != nil {
		return err
	}
	var values []any
	for _, c := range counts {
		if c.after > 0 {
			values = append(values, c.id, c.week, c.word, strings.HasPrefix(c.word, "#"), c.after)
		}
	}
	tx.ReplaceValues("keyword_counts (id, week, word, is_hashtag, people)", values...)
	return nil
}

// totals adds the changes to what a column holds, and deletes the rows that come to nothing.
func (t tally) totals(ctx context.Context, tx *changelog.Tx, table, column string) (totals []total, err error) {
	byID := make(map[int64]use, len(t))
	for u, change := range t {
		if change != 0 {
			byID[u.id()] = u
		}
	}
	err = database.InChunks(slices.Sorted(maps.Keys(byID)), func(ids []int64) error {
		stored := map[int64]int64{}
		var id, number int64
		err := database.EachRow(ctx, tx.Client, "SELECT id, "+column+" FROM "+table+" WHERE id IN "+database.Tuple(ids...),
			[]any{&id, &number}, func() { stored[id] = number })
		var spent []int64
		for _, id := range ids {
			after := max(stored[id]+t[byID[id]], 0)
			if totals = append(totals, total{byID[id], id, stored[id], after}); after == 0 {
				spent = append(spent, id)
			}
		}
		if len(spent) > 0 && err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM "+table+" WHERE id IN "+database.Tuple(spent...))
		}
		return err
	})
	return totals, err
}
