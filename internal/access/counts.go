package access

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// tally counts tweets that have the same author, list and source, and so the same viewers.
type tally struct {
	AuthorID int64
	// List is zero for tweets that inherit, and Source for those that are their own.
	List   int64
	Source int64
	Count  int
}

// addTo gives a copy of some tallies with one more tweet like these.
func (t tally) addTo(tallies []tally) ([]tally, bool) {
	n := slices.IndexFunc(tallies, func(other tally) bool { other.Count = 0; return other == t })
	if n < 0 {
		t.Count = 1
		return slices.Concat(tallies, []tally{t}), true
	}
	tallies = slices.Clone(tallies)
	tallies[n].Count++
	return tallies, true
}

func talliesSize(tallies []tally) int { return 32 * cap(tallies) }

// tallyBy gives a loader of the tallies for each value of a column, of the tweets that meet a condition.
func tallyBy(column, source, condition string) func(context.Context, *ent.Client, []int64) (map[int64][]tally, error) {
	return func(ctx context.Context, db *ent.Client, keys []int64) (map[int64][]tally, error) {
		tallies := map[int64][]tally{}
		var key int64
		var row tally
		query := fmt.Sprintf("SELECT %s, author_id, COALESCE(view_list_id, 0), COALESCE(%s, 0), COUNT(*) "+
			"FROM tweets WHERE %[1]s IN %[3]s AND %[4]s GROUP BY 1, 2, 3, 4", column, source, database.Tuple(keys...), condition)
		err := database.EachRow(ctx, db, query, []any{&key, &row.AuthorID, &row.List, &row.Source, &row.Count}, func() {
			tallies[key] = append(tallies[key], row)
		})
		return tallies, err
	}
}

// ReplyCounts counts, for each tweet, the direct replies that the viewer may see.
func (d *Door) ReplyCounts(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]int, error) {
	seqs := SeqsOf(tweets)
	return Consult(ctx, d, viewer, func(j Judge) ([]int, error) {
		tallies, err := d.replyTallies.GetAll(ctx, j.at, seqs)
		if err != nil {
			return nil, err
		}
		// These tallies hold no source, so that they outlast a change above the parent.
		return j.countVisible(ctx, tallies, func(parent int, _ tally) int64 { return seqs[parent] })
	})
}

// TweetCount counts the tweets of an author that the viewer may see.
func (d *Door) TweetCount(ctx context.Context, viewer *Viewer, authorID int64) (int, error) {
	return Consult(ctx, d, viewer, func(j Judge) (int, error) {
		tallies, err := d.authorTallies.GetAll(ctx, j.at, []int64{authorID})
		if err != nil {
			return 0, err
		}
		counts, err := j.countVisible(ctx, tallies, func(_ int, alike tally) int64 { return alike.Source })
		if err != nil {
			return 0, err
		}
		return counts[0], nil
	})
}

// countVisible adds up each set of tallies. For one with no list, heirOf names a tweet whose source it shares, or zero
// if it is of roots.
func (j Judge) countVisible(
	ctx context.Context, sets [][]tally, heirOf func(set int, alike tally) int64,
) ([]int, error) {
	shuns, err := j.shuns(ctx)
	if err != nil {
		return nil, err
	}
	type share struct{ set, count int }
	counts := make([]int, len(sets))
	var lists, above []int64
	var ifListed, ifInherited []share
	for set, tallies := range sets {
		for _, alike := range tallies {
			from, last := heirOf(set, alike), len(above)-1
			switch {
			case shuns.Parts(alike.AuthorID):
			case alike.AuthorID == j.viewer.ID, alike.List == 0 && from == 0:
				counts[set] += alike.Count
			case alike.List != 0:
				lists, ifListed = append(lists, alike.List), append(ifListed, share{set, alike.Count})
			case last >= 0 && above[last] == from && ifInherited[last].set == set:
				ifInherited[last].count += alike.Count
			default:
				above, ifInherited = append(above, from), append(ifInherited, share{set, alike.Count})
			}
		}
	}
	records, err := j.facts.Tweets.GetAll(ctx, j.at, above)
	if err != nil {
		return nil, err
	}
	inherited, err := j.bySource(ctx, View, records)
	if err != nil {
		return nil, err
	}
	listed, err := j.onLists(ctx, lists)
	shares := append(ifInherited, ifListed...) //nolint:gocritic // ifInherited is not used again
	for n, verdict := range append(inherited, listed...) {
		if verdict.Allowed() {
			counts[shares[n].set] += shares[n].count
		}
	}
	return counts, err
}
