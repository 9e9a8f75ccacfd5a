package tweet

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/conversationmute"
	"github.com/pharos-server/pharos/ent/revision"
	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
	"github.com/pharos-server/pharos/internal/social"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	noReason = "No reason was given."

	finishRemoval outbox.Kind[int64] = "finish removing a thread"
)

// Remove deletes a tweet and detaches the replies below it, for its author or for an administrator who can see it.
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
	return t.removeThread(ctx, record.Seq, viewer.ID, nil)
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
	return t.removeThread(ctx, seq, act.ActorID, answerFor)
}

// removeThread erases the tweet with its first write, within which it calls begin, unless that is nil. The replies of a
// long thread follow in several more, so that other people's get their turn. Once begun it does not stop for a caller
// who has left, and a job finishes it if this node dies.
func (t *Tweets) removeThread(ctx context.Context, seq, removerID int64, begin func(context.Context, *changelog.Tx) error) error {
	below, err := database.IDs(ctx, t.DB.Client, access.BelowSQL([]int64{seq}, attached))
	if err != nil {
		return err
	}
	ctx, isLong := context.WithoutCancel(ctx), len(below) > repliesPerWrite
	err = t.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if begin != nil {
			if err := begin(ctx, tx); err != nil {
				return err
			}
		}
		record, err := t.Door.Record(ctx, cache.Within(tx), seq)
		if record != nil {
			err = t.delete(ctx, tx, []*access.Record{record})
		}
		switch {
		case err != nil:
			return err
		case !isLong:
			return t.detach(ctx, tx, []int64{seq}, removerID)
		case record == nil:
			return nil
		default:
			return finishRemoval.AddFor(ctx, tx, tx.Now+graceSeconds, seq)
		}
	})
	if !isLong || err != nil {
		return err
	}
	return t.inSteps(ctx, append(below, seq), func(ctx context.Context, tx *changelog.Tx, chunk []int64) error {
		return t.detach(ctx, tx, chunk, removerID)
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
		return true, t.delete(ctx, tx, []*access.Record{record})
	})
}

// delete erases tweets, and any placeholders that were there only for them.
func (t *Tweets) delete(ctx context.Context, tx *changelog.Tx, records []*access.Record) error {
	if err := t.deleteRows(ctx, tx, records); err != nil {
		return err
	}
	return t.pruneAbove(ctx, tx, parentsOf(records))
}

func (t *Tweets) deleteRows(ctx context.Context, tx *changelog.Tx, records []*access.Record) error {
	if len(records) == 0 {
		return nil
	}
	if err := t.release(ctx, tx, records); err != nil {
		return err
	}
	if err := t.Timeline.Remove(ctx, tx, records); err != nil {
		return err
	}
	// A cached mute may outlive its row: no other conversation gets this number.
	if _, err := tx.ConversationMute.Delete().Where(conversationmute.RootIDIn(access.Seqs(records)...)).Exec(ctx); err != nil {
		return err
	}
	_, err := tx.Tweet.Delete().Where(enttweet.IDIn(access.Seqs(records)...)).Exec(ctx)
	return err
}

// release lets go of all that hangs on tweets whose words are being erased.
func (t *Tweets) release(ctx context.Context, tx *changelog.Tx, records []*access.Record) error {
	seqs := access.Seqs(records)
	for _, record := range records {
		access.TouchPresence(tx, record)
	}
	spendKeys(tx, records)
	if err := t.announce(ctx, tx, Removed, records...); err != nil {
		return err
	}
	if err := t.Images.Release(ctx, tx, seqs); err != nil {
		return err
	}
	if err := t.Engagements.Forget(ctx, tx, seqs); err != nil {
		return err
	}
	social.RecountComments(tx, inheritedSources(records)...)
	_, err := tx.Revision.Delete().Where(revision.TweetIDIn(seqs...)).Exec(ctx)
	return err
}
