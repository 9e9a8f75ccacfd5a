package access

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// likeness is the columns that decide who sees a tweet. Tweets that agree in them are counted together.
type likeness struct {
	AuthorID, StarterID int64
	// List is zero for tweets that inherit, and Source for those that are their own.
	List, Source, KeptFromID int64
	Visibility               Visibility
}

type tally struct {
	Like  likeness
	Count int
}

// addTo gives a copy of some tallies with one more tweet like this.
func (l likeness) addTo(tallies []tally) ([]tally, bool) {
	n := slices.IndexFunc(tallies, func(t tally) bool { return t.Like == l })
	if n < 0 {
		return slices.Concat(tallies, []tally{{l, 1}}), true
	}
	tallies = slices.Clone(tallies)
	tallies[n].Count++
	return tallies, true
}

func talliesSize(tallies []tally) int { return 56 * cap(tallies) }

// tallyBy gives a loader of the tallies for each value of a column, of the tweets that meet a condition.
func tallyBy(column, starter, source, condition string) func(context.Context, *ent.Client, []int64) (map[int64][]tally, error) {
	return func(ctx context.Context, db *ent.Client, keys []int64) (map[int64][]tally, error) {
		tallies := map[int64][]tally{}
		var key int64
		var row tally
		query := fmt.Sprintf("SELECT %s, author_id, %s + 0, COALESCE(view_list_id, 0), COALESCE(%s, 0), kept_from_id, visibility, "+
			"COUNT(*) FROM tweets WHERE %[1]s IN %[4]s AND %[5]s GROUP BY 1, 2, 3, 4, 5, 6, 7",
			column, starter, source, database.Tuple(keys...), condition)
		l := &row.Like
		columns := []any{&key, &l.AuthorID, &l.StarterID, &l.List, &l.Source, &l.KeptFromID, &l.Visibility, &row.Count}
		return tallies, database.EachRow(ctx, db, query, columns, func() { tallies[key] = append(tallies[key], row) })
	}
}

// subject takes the audience of the source above, which counts only if these tweets inherit.
func (l likeness) subject(inherited Audience) subject {
	if l.Source == 0 {
		own := Record{AuthorID: l.AuthorID, StarterID: l.StarterID, KeptFromID: l.KeptFromID, Visibility: l.Visibility}
		own.Settings[View].List = l.List
		inherited = audienceOf(&own)
	}
	return subject{authorID: l.AuthorID, starterID: l.StarterID, audience: inherited, visibility: l.Visibility}
}

// ReplyCounts counts, for each tweet, the direct replies that the viewer may see.
func (d *Door) ReplyCounts(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]int, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]int, error) {
		sets, err := d.replyTallies.GetAll(ctx, j.at, SeqsOf(tweets))
		if err != nil {
			return nil, err
		}
		var answered []int64
		for i, tallies := range sets {
			if len(tallies) > 0 {
				answered = append(answered, tweets[i].Seq)
			}
		}
		parents, err := d.Records(ctx, j.at, answered)
		if err != nil {
			return nil, err
		}
		audiences, err := d.Audiences(ctx, j.at, parents...)
		if err != nil {
			return nil, err
		}
		var subjects []subject
		for i, tallies := range sets {
			// These tallies hold nothing of the tweets above, so that they outlast a change there.
			for _, t := range tallies {
				if t.Like.StarterID = tweets[i].Starter(); t.Like.List == 0 && t.Like.Visibility != Detached {
					t.Like.Source = tweets[i].Seq
				}
				subjects = append(subjects, t.Like.subject(audiences[0]))
			}
			if len(tallies) > 0 {
				audiences = audiences[1:]
			}
		}
		return j.countVisible(ctx, sets, subjects)
	})
}

// TweetCount counts the tweets of an author that the viewer may see.
func (d *Door) TweetCount(ctx context.Context, viewer *Viewer, authorID int64) (int, error) {
	if authorID == Nobody {
		return 0, nil
	}
	return Consult(ctx, d, viewer, func(j Judge) (int, error) {
		tallies, err := d.authorTallies.Get(ctx, j.at, authorID)
		if err != nil {
			return 0, err
		}
		seqs := make([]int64, len(tallies))
		for i, t := range tallies {
			seqs[i] = t.Like.Source
		}
		sources, err := d.Records(ctx, j.at, seqs)
		if err != nil {
			return 0, err
		}
		subjects := make([]subject, len(tallies))
		for i, t := range tallies {
			subjects[i] = t.Like.subject(audienceOf(sources[i]))
		}
		counts, err := j.countVisible(ctx, [][]tally{tallies}, subjects)
		if err != nil {
			return 0, err
		}
		return counts[0], nil
	})
}

// countVisible adds up each set of tallies, given a subject for each tally in turn.
func (j Judge) countVisible(ctx context.Context, sets [][]tally, subjects []subject) ([]int, error) {
	if err := j.facts.complete(ctx, j.at, subjects); err != nil {
		return nil, err
	}
	verdicts, err := j.views(ctx, subjects)
	if err != nil {
		return nil, err
	}
	counts := make([]int, len(sets))
	for set, tallies := range sets {
		for _, t := range tallies {
			if verdicts[0].Allowed() {
				counts[set] += t.Count
			}
			verdicts = verdicts[1:]
		}
	}
	return counts, nil
}
