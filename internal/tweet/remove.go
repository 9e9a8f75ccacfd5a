package tweet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/revision"
	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/social"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	anyReply = "TRUE"
	noReason = "No reason was given."

	finishRemoval outbox.Kind[int64] = "finish removing a thread"
	// removalGraceSeconds leaves the request time to do it all itself.
	removalGraceSeconds = 60
)

// Remove deletes a tweet and every reply below it, for its author or for an administrator who can see it.
func (t *Tweets) Remove(ctx context.Context, viewer *access.Viewer, id uuid.UUID) error {
	record, err := t.Door.Require(ctx, viewer, id)
	if err != nil {
		return err
	}
	if record.AuthorID != viewer.ID {
		if admin, err := t.Accounts.IsAdmin(ctx, viewer); err != nil {
			return err
		} else if !admin {
			return fault.Forbidden("only the author, or an administrator, may remove a tweet")
		}
		return t.TakeDown(ctx, audit.Act{ActorID: viewer.ID, SubjectID: record.AuthorID, TweetID: &id}, nil)
	}
	if record.IsDraft {
		if removed, err := t.removeDraft(ctx, id); removed || err != nil {
			return err
		}
		return t.Remove(ctx, viewer, id)
	}
	return t.removeThread(ctx, record.Seq, func(context.Context, *changelog.Tx) error { return nil })
}

// TakeDown removes the published tweet that an administrator's act names, logs the act, and tells the author. It checks
// no access. Unless also is nil, it is called first within the write that logs, even if the tweet has gone already.
func (t *Tweets) TakeDown(ctx context.Context, act audit.Act, also func(context.Context, *changelog.Tx) error) error {
	act.Action = audit.TweetRemoved
	named := enttweet.UUID(*act.TweetID)
	answerFor := func(ctx context.Context, tx *changelog.Tx) error {
		if also != nil {
			if err := also(ctx, tx); err != nil {
				return err
			}
		}
		if err := audit.Record(ctx, tx, act); err != nil {
			return err
		}
		if present, err := tx.Tweet.Query().Where(named).Exist(ctx); !present {
			return err
		}
		return t.Accounts.TellOf(ctx, tx, account.Notice{
			UserID: act.SubjectID, Kind: account.TweetRemoved, Text: cmp.Or(text.OrEmpty(act.Reason), noReason), TweetID: *act.TweetID,
		})
	}
	seq, err := t.DB.Client.Tweet.Query().Where(named).OnlyID(ctx)
	if ent.IsNotFound(err) {
		return t.Log.Write(ctx, answerFor)
	} else if err != nil {
		return err
	}
	return t.removeThread(ctx, seq, answerFor)
}

// removeThread calls begin within its first write.
func (t *Tweets) removeThread(ctx context.Context, seq int64, begin func(context.Context, *changelog.Tx) error) error {
	thread, err := newestFirst(ctx, t.DB.Client, seq)
	if err != nil {
		return err
	}

	// A long thread goes in several writes, so that other people's get their turn. Once begun it does not stop for a
	// caller who has left, and a job finishes it if this node dies.
	return database.InChunks(thread, func(chunk []int64) error {
		return t.Log.Write(context.WithoutCancel(ctx), func(ctx context.Context, tx *changelog.Tx) error {
			first := chunk[0] == thread[0]
			if first {
				if err := begin(ctx, tx); err != nil {
					return err
				}
			}
			if first && len(chunk) < len(thread) {
				if err := finishRemoval.AddFor(ctx, tx, tx.Now+removalGraceSeconds, seq); err != nil {
					return err
				}
			}
			latecomers, err := repliesBelow(ctx, tx.Client, chunk, anyReply)
			if err != nil {
				return err
			}
			return database.InChunks(idset.Of(append(latecomers, chunk...)), func(seqs []int64) error {
				return t.delete(ctx, tx, seqs)
			})
		})
	})
}

// removeDraft finds the draft afresh, because publishing gives it another sequence number. It leaves one that has
// just been published.
func (t *Tweets) removeDraft(ctx context.Context, id uuid.UUID) (removed bool, err error) {
	return changelog.WriteFor(ctx, t.Log, func(ctx context.Context, tx *changelog.Tx) (bool, error) {
		record, err := t.Door.Find(ctx, cache.Within(tx), id)
		if record == nil || err != nil {
			return true, err
		}
		if !record.IsDraft {
			access.TouchPresence(tx, record) // a write that touches something brings this node's caches up to date
			return false, nil
		}
		return true, t.delete(ctx, tx, []int64{record.Seq})
	})
}

// HandleJobs has the worker finish removals that were cut short.
func (t *Tweets) HandleJobs(worker *outbox.Worker) {
	finishRemoval.Handle(worker, func(ctx context.Context, tx *changelog.Tx, seq int64) error {
		more, err := t.deleteSome(ctx, tx, []int64{seq})
		if !more || err != nil {
			return err
		}
		return finishRemoval.Add(ctx, tx, seq)
	})
}

// deleteSome deletes these tweets and all below them, or if that is too much for one write, some whole branches below
// them. It never lists a long thread, which would hold the lock for as long at every step.
func (t *Tweets) deleteSome(ctx context.Context, tx *changelog.Tx, seqs []int64) (more bool, err error) {
	for ; ; more = true {
		below, err := database.IDs(ctx, tx.Client, fmt.Sprintf(`WITH RECURSIVE below (seq) AS (
			SELECT id FROM (SELECT id FROM tweets WHERE parent_id IN %s LIMIT %d) AS replies
			UNION SELECT id FROM below JOIN tweets ON parent_id = seq LIMIT %[2]d
		) SELECT seq FROM below`, database.Tuple(seqs...), database.ChunkSize))
		if err != nil {
			return false, err
		}
		if len(below) < database.ChunkSize {
			all := idset.Of(append(below, seqs...))
			return more, database.InChunks(all, func(chunk []int64) error { return t.delete(ctx, tx, chunk) })
		}
		// A reply is newer than its parent, so each round goes further down.
		seqs = idset.Of(below)[database.ChunkSize/2:]
	}
}

// newestFirst lists a tweet and all below it. A reply is newer than its parent, so deleting in this order leaves a
// whole thread at every step.
func newestFirst(ctx context.Context, db *ent.Client, seq int64) ([]int64, error) {
	thread, err := repliesBelow(ctx, db, []int64{seq}, anyReply)
	thread = idset.Of(append(thread, seq))
	slices.Reverse(thread)
	return thread, err
}

func (t *Tweets) delete(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	records, err := t.Door.Tweets.GetAll(ctx, cache.Within(tx), seqs)
	if err != nil {
		return err
	}
	records = paging.Present(records)
	for _, record := range records {
		access.TouchPresence(tx, record)
	}
	spendKeys(tx, records)
	if err := t.announce(ctx, tx, Removed, records...); err != nil {
		return err
	}
	if err := t.Timeline.Remove(ctx, tx, records); err != nil {
		return err
	}
	if err := t.Images.Release(ctx, tx, seqs); err != nil {
		return err
	}
	if err := t.Engagements.Forget(ctx, tx, seqs); err != nil {
		return err
	}
	social.RecountComments(tx, inheritedSources(records)...)
	if _, err := tx.Revision.Delete().Where(revision.TweetIDIn(seqs...)).Exec(ctx); err != nil {
		return err
	}
	_, err = tx.Tweet.Delete().Where(enttweet.IDIn(seqs...)).Exec(ctx)
	return err
}
