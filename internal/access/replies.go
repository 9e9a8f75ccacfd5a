package access

import (
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// tally counts the direct replies to one tweet that have the same author and view list, and so the same viewers.
type tally struct {
	AuthorID int64
	List     int64
	Count    int
}

func loadTallies(ctx context.Context, db *ent.Client, parents []int64) (map[int64][]tally, error) {
	tallies := map[int64][]tally{}
	var parent int64
	var row tally
	query := "SELECT parent_id, author_id, COALESCE(view_list_id, 0), COUNT(*) FROM tweets WHERE parent_id IN " +
		database.Tuple(parents...) + " GROUP BY parent_id, author_id, view_list_id"
	err := database.EachRow(ctx, db, query, []any{&parent, &row.AuthorID, &row.List, &row.Count}, func() {
		tallies[parent] = append(tallies[parent], row)
	})
	return tallies, err
}

// ReplyCounts counts, for each tweet, the direct replies that the viewer may see.
func (d *Door) ReplyCounts(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]int, error) {
	seqs := seqsOf(tweets)
	return Consult(ctx, d, viewer, func(j Judge) ([]int, error) {
		parents, err := d.Tweets.GetAll(ctx, j.at, seqs)
		if err != nil {
			return nil, err
		}
		tallies, err := d.replyTallies.GetAll(ctx, j.at, seqs)
		if err != nil {
			return nil, err
		}
		return j.countVisible(ctx, parents, tallies)
	})
}

func (j Judge) countVisible(ctx context.Context, parents []*Record, tallies [][]tally) ([]int, error) {
	inherited, err := j.bySource(ctx, View, parents)
	if err != nil {
		return nil, err
	}
	counts := make([]int, len(parents))
	var lists []int64
	var addIfListed []func()
	for i := range parents {
		for _, alike := range tallies[i] {
			switch {
			case alike.AuthorID == j.viewer.ID, alike.List == 0 && inherited[i].Allowed():
				counts[i] += alike.Count
			case alike.List != 0:
				lists, addIfListed = append(lists, alike.List), append(addIfListed, func() { counts[i] += alike.Count })
			}
		}
	}
	listed, err := j.onLists(ctx, lists)
	for n, verdict := range listed {
		if verdict.Allowed() {
			addIfListed[n]()
		}
	}
	return counts, err
}
