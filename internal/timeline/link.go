package timeline

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Replies are copied into the list of everyone in their audience while that is cheap. Past that their source is
// linked: each of those lists gets one link, and readers merge in the source's own list. A change of audience then
// rewrites the links alone, however long the thread. A source stays linked for as long as it is a source.
const (
	// maxCopies is the most entries that one change of audience writes.
	maxCopies = 1000
	// narrowAudience is the most lists for which a growing thread is never linked, so that the public, and most
	// readers, have few links to follow.
	narrowAudience = 8
)

// Reshare follows a change to who may view a tweet. The record is as now stored, and is kept so. Moved are the
// replies below it that the change gave another view source.
func (t *Timeline) Reshare(ctx context.Context, tx *changelog.Tx, record *access.Record, moved []int64) error {
	audiences, err := t.audiences(ctx, tx, []*access.Record{record})
	if err != nil {
		return err
	}
	a := audiences[0]
	touchAll(tx, sourceKind.of(a.source.Seq))

	affected := moved
	if record.Seq == a.source.Seq && !record.Linked {
		if affected, err = a.firstReplies(ctx, tx); err != nil {
			return err
		}
	}
	if a.tooManyToCopy(affected) {
		if err := a.link(ctx, tx); err != nil {
			return err
		}
		affected = nil
	}
	if a.source.Seq == record.Seq {
		record.Linked = a.source.Linked
	} else {
		affected = append(affected, a.source.Seq)
	}
	return t.Refresh(ctx, tx, append(affected, record.Seq))
}

// linkGrown links each source with a wide audience that new replies have made too costly to copy.
func (t *Timeline) linkGrown(
	ctx context.Context, tx *changelog.Tx, added []*access.Record, audiences []*audience,
) error {
	checked := map[*audience]bool{}
	for i, a := range audiences {
		if a.source.Linked || a.source.Seq == added[i].Seq || len(a.lists) <= narrowAudience || checked[a] {
			continue
		}
		checked[a] = true
		replies, err := a.firstReplies(ctx, tx)
		if err != nil {
			return err
		}
		if !a.tooManyToCopy(replies) {
			continue
		}
		if err := a.link(ctx, tx); err != nil {
			return err
		}
		// A source that is itself among the added gets its links along with their entries.
		if a.source.Seq < added[0].Seq {
			if err := t.Refresh(ctx, tx, []int64{a.source.Seq}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *audience) tooManyToCopy(replies []int64) bool { return len(replies)*len(a.lists) > maxCopies }

// firstReplies lists the tweets that inherit from the source, stopping once they are too many to copy.
func (a *audience) firstReplies(ctx context.Context, tx *changelog.Tx) ([]int64, error) {
	return database.IDs(ctx, tx.Client,
		fmt.Sprintf("SELECT id FROM tweets WHERE view_source_id = %d LIMIT %d", a.source.Seq, maxCopies/max(len(a.lists), 1)+1))
}

// link marks the source, and has the copies of its replies swept away later. Until then the door stops those that are
// outdated. The caller updates the source's own entries.
func (a *audience) link(ctx context.Context, tx *changelog.Tx) error {
	linked := *a.source
	linked.Linked, a.source = true, &linked
	access.TouchTweets(tx, linked.Seq)
	if err := tx.Tweet.Update().Where(tweet.ID(linked.Seq)).SetLinked(true).Exec(ctx); err != nil {
		return err
	}
	return sweepJob.Add(ctx, tx, sweep{Source: linked.Seq, Below: Newest})
}
