package tweet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/social"
)

// Before a tweet's list gives way to the public, each reply below that holds someone else's private words takes that
// list as its own. That changes nobody's access, so in a long thread it goes in steps, while the tweet IsOpening.

const (
	// repliesPerWrite is how many replies one step of a long change deals with.
	repliesPerWrite = 250
	// graceSeconds leaves a request time to finish a long change itself, before the worker does.
	graceSeconds = 60

	finishOpening outbox.Kind[int64] = "finish making a thread public"
)

// privateRepliesSQL selects the replies under a source that its author may not publish. Three ranges let an index skip
// all the others.
func privateRepliesSQL(source *access.Record) string {
	return fmt.Sprintf("SELECT id FROM tweets WHERE view_source_id = %d AND private_writer_id < 0 "+
		"UNION ALL SELECT id FROM tweets WHERE view_source_id = %[1]d AND private_writer_id > 0 AND private_writer_id < %d "+
		"UNION ALL SELECT id FROM tweets WHERE view_source_id = %[1]d AND private_writer_id > %[2]d", source.Seq, source.AuthorID)
}

// keepPrivateReplies reports false if they are too many for this write, and have been left to finishOpening.
func (t *Tweets) keepPrivateReplies(ctx context.Context, tx *changelog.Tx, source *access.Row) (done bool, err error) {
	seqs, err := database.IDs(ctx, tx.Client, fmt.Sprint(privateRepliesSQL(&source.Record), " LIMIT ", repliesPerWrite+1))
	if len(seqs) == 0 || err != nil {
		return true, err
	}
	if len(seqs) <= repliesPerWrite {
		return true, t.keep(ctx, tx, &source.Record, seqs)
	}
	source.IsOpening = true
	if err := t.storeSettings(ctx, tx, source); err != nil {
		return false, err
	}
	return false, finishOpening.AddFor(ctx, tx, tx.Now+graceSeconds, source.Seq)
}

// finishOpening returns once the tweet is no longer opening. Any number may run at once.
func (t *Tweets) finishOpening(ctx context.Context, seq int64) error {
	for {
		source, err := changelog.WriteFor(ctx, t.Log, func(ctx context.Context, tx *changelog.Tx) (*access.Record, error) {
			return t.tryOpening(ctx, tx, seq)
		})
		if source == nil || err != nil {
			return cmp.Or(err, t.Log.Sync(ctx)) // another node may have finished it
		}
		seqs, err := database.IDs(ctx, t.DB.Client, privateRepliesSQL(source))
		if err != nil {
			return err
		}
		err = t.inSteps(ctx, seqs, func(ctx context.Context, tx *changelog.Tx, chunk []int64) error {
			source, err := t.Door.Record(ctx, cache.Within(tx), seq)
			if source == nil || !source.IsOpening {
				return err
			}
			return t.keep(ctx, tx, source, chunk)
		})
		if err != nil {
			return err
		}
	}
}

// tryOpening drops the view list of a tweet that is opening, or gives the tweet if too many private replies are left.
func (t *Tweets) tryOpening(ctx context.Context, tx *changelog.Tx, seq int64) (*access.Record, error) {
	record, err := t.Door.Record(ctx, cache.Within(tx), seq)
	if record == nil || !record.IsOpening {
		return nil, err
	}
	next, err := database.IDs(ctx, tx.Client, fmt.Sprint(privateRepliesSQL(record), " LIMIT 1 OFFSET ", repliesPerWrite))
	if len(next) > 0 || err != nil {
		return record, err
	}
	own, err := t.Door.Judge(cache.Within(tx), &access.Viewer{ID: record.AuthorID}).AdmitSeqs(ctx, seq)
	if err != nil || own[0] == nil { // their account is being deleted
		return nil, err
	}
	row := own[0].Copy()
	row.IsOpening = false
	return nil, t.setViewList(ctx, tx, row, 0, false)
}

// inSteps runs a write for each few replies, the newest first. A reply is newer than its parent, so each step finds
// below its own replies only those that have come meanwhile, or that need no step.
func (t *Tweets) inSteps(ctx context.Context, seqs []int64, step func(context.Context, *changelog.Tx, []int64) error) error {
	seqs = idset.Of(seqs)
	slices.Reverse(seqs)
	for chunk := range slices.Chunk(seqs, repliesPerWrite) {
		if err := t.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error { return step(ctx, tx, chunk) }); err != nil {
			return err
		}
	}
	return nil
}

// keep gives a source's list to the private replies among and below these. What inherited through one now inherits from it.
func (t *Tweets) keep(ctx context.Context, tx *changelog.Tx, source *access.Record, seqs []int64) error {
	heirs, err := database.IDs(ctx, tx.Client, access.HeirsSQL(access.View, seqs))
	if err != nil {
		return err
	}
	records, err := t.Door.Records(ctx, cache.Within(tx), idset.Of(append(heirs, seqs...)))
	if err != nil {
		return err
	}
	var kept, moved []int64
	sources := map[int64]int64{}
	for _, r := range paging.Present(records) {
		switch {
		case r.Settings[access.View].Source != source.Seq:
			continue
		case !r.MayBePublishedBy(source.AuthorID):
			kept, sources[r.Seq] = append(kept, r.Seq), r.Seq
		case sources[r.ParentSeq] != 0:
			moved, sources[r.Seq] = append(moved, r.Seq), sources[r.ParentSeq]
		default:
			continue
		}
		access.TouchPresence(tx, r)
	}
	audience, err := t.Door.Audience(ctx, cache.Within(tx), source)
	if err != nil {
		return err
	}
	err = database.InChunks(kept, func(chunk []int64) error {
		return tx.Tweet.Update().Where(enttweet.IDIn(chunk...)).ClearViewSourceID().
			SetViewListID(audience.ListID).SetKeptFromID(audience.SetterID).SetShowsList(source.ShowsList).Exec(ctx)
	})
	if err != nil {
		return err
	}
	if err := setViewSources(ctx, tx, moved, sources); err != nil {
		return err
	}
	social.RecountComments(tx, source.Seq)
	if err := t.tellRepliers(tx, event.Event{Kind: event.AudienceKept, Subject: tx.NextOrder()}, kept); err != nil {
		return err
	}
	return t.Timeline.Refresh(ctx, tx, append(kept, moved...))
}

func setViewSources(ctx context.Context, tx *changelog.Tx, seqs []int64, sources map[int64]int64) error {
	return database.InChunks(seqs, func(chunk []int64) error {
		statement := []byte("UPDATE tweets SET view_source_id = CASE id")
		for _, seq := range chunk {
			statement = fmt.Appendf(statement, " WHEN %d THEN %d", seq, sources[seq])
		}
		_, err := tx.ExecContext(ctx, string(statement)+" END WHERE id IN "+database.Tuple(chunk...))
		return err
	})
}

// notePrivateWords marks a reply that someone writes in while it is restricted. The caller stores the mark.
func (t *Tweets) notePrivateWords(ctx context.Context, tx *changelog.Tx, record *access.Record, writerID int64) error {
	if record.ParentSeq == 0 {
		return nil
	}
	audience, err := t.Door.Audience(ctx, cache.Within(tx), record)
	if !audience.Everyone {
		record.NotePrivateWords(writerID)
	}
	return err
}
