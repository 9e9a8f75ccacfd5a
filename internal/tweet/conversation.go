package tweet

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/conversationmute"
	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
	"github.com/pharos-server/pharos/internal/social"
)

// maxMutedConversations is the most that one person mutes.
const maxMutedConversations = 10_000

// SetHidden lets whoever began a conversation hide a reply in it from all but its author, or show it again.
func (t *Tweets) SetHidden(ctx context.Context, viewer *access.Viewer, id uuid.UUID, hidden bool) (*access.Tweet, error) {
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*access.Row, error) {
		row, err := t.inOwnConversation(ctx, tx, viewer, id, "hide its replies")
		if err != nil {
			return nil, err
		}
		if row.ParentSeq == 0 {
			return nil, fault.BadInput("id", "id: this tweet is not a reply; restrict or remove it instead")
		}
		return row, t.Hide(ctx, tx, row, hidden)
	})
}

// Hide is SetHidden within a write, for a reply that is not detached. It checks no caller, and changes the row to match.
func (t *Tweets) Hide(ctx context.Context, tx *changelog.Tx, row *access.Row, hidden bool) error {
	if row.IsHidden() == hidden {
		return nil
	}
	if row.Visibility = access.Shown; hidden {
		row.Visibility = access.HiddenByStarter
	}
	if err := t.storeSettings(ctx, tx, row); err != nil {
		return err
	}
	social.RecountComments(tx, row.Settings[access.View].Source)
	return t.announce(ctx, tx, Reshared, &row.Record)
}

// SetClosed lets whoever began a tweet's conversation close it to new replies, or open it again.
func (t *Tweets) SetClosed(ctx context.Context, viewer *access.Viewer, id uuid.UUID, closed bool) (*access.Tweet, error) {
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*access.Row, error) {
		row, err := t.inOwnConversation(ctx, tx, viewer, id, "close or reopen it")
		if err != nil {
			return nil, err
		}
		row.IsClosed = closed && row.ParentSeq == 0
		return row, Close(ctx, tx, row.Conversation(), closed)
	})
}

// Close is SetClosed within a write, for a root. It checks no caller.
func Close(ctx context.Context, tx *changelog.Tx, rootSeq int64, closed bool) error {
	access.TouchTweets(tx, rootSeq)
	return tx.Tweet.Update().Where(enttweet.ID(rootSeq)).SetIsClosed(closed).Exec(ctx)
}

// SetMuted keeps a tweet's conversation out of the viewer's notifications, or lets it back in.
func (t *Tweets) SetMuted(ctx context.Context, viewer *access.Viewer, id uuid.UUID, muted bool) (*access.Tweet, error) {
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*access.Row, error) {
		row, err := t.inConversation(ctx, tx, viewer, id)
		if err != nil {
			return nil, err
		}
		access.TouchConversationMutes(tx, viewer.ID)
		own := conversationmute.UserID(viewer.ID)
		_, err = tx.ConversationMute.Delete().Where(own, conversationmute.RootID(row.Conversation())).Exec(ctx)
		if !muted || err != nil {
			return row, err
		}
		if count, err := tx.ConversationMute.Query().Where(own).Count(ctx); err != nil {
			return nil, err
		} else if count >= maxMutedConversations {
			return nil, fault.BadInput("id", "a person mutes at most %d conversations", maxMutedConversations)
		}
		return row, tx.ConversationMute.Create().SetUserID(viewer.ID).SetRootID(row.Conversation()).Exec(ctx)
	})
}

// inConversation gives a published tweet that the viewer may see, and that is still in its conversation.
func (t *Tweets) inConversation(ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, id uuid.UUID) (*access.Row, error) {
	row, err := t.visible(ctx, tx, viewer, "id", id)
	if err != nil {
		return nil, err
	}
	if row.Visibility == access.Detached {
		return nil, refusals[access.Removed]
	}
	return row, access.RequirePublished("id", row.IsDraft)
}

// inOwnConversation takes a deed that completes "only whoever began a conversation may".
func (t *Tweets) inOwnConversation(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, id uuid.UUID, deed string,
) (*access.Row, error) {
	row, err := t.inConversation(ctx, tx, viewer, id)
	if err == nil && row.Starter() != viewer.ID {
		return nil, fault.Forbidden("only whoever began a conversation may %s", deed)
	}
	return row, err
}

const recountBlocked outbox.Kind[blockedReplies] = "recount a blocked person's replies"

// blockedReplies are those of one author in another's conversations, after a sequence number.
type blockedReplies struct{ StarterID, AuthorID, After int64 }

// BlockChanged has trends and scores follow a block, or its end. The rule itself reads the block, and needs no help.
func (t *Tweets) BlockChanged(ctx context.Context, tx *changelog.Tx, blockerID, blockedID int64) error {
	return t.recountBlocked(ctx, tx, blockedReplies{StarterID: blockerID, AuthorID: blockedID})
}

func (t *Tweets) recountBlocked(ctx context.Context, tx *changelog.Tx, which blockedReplies) error {
	seqs, err := database.IDs(ctx, tx.Client, fmt.Sprintf(
		"SELECT id FROM tweets WHERE author_id = %d AND starter_id = %d AND id + 0 > %d ORDER BY id + 0 LIMIT %d",
		which.AuthorID, which.StarterID, which.After, database.ChunkSize))
	if len(seqs) == 0 || err != nil {
		return err
	}
	records, err := t.Door.Records(ctx, cache.Within(tx), seqs)
	if err != nil {
		return err
	}
	social.RecountComments(tx, inheritedSources(records)...)
	if err := t.announce(ctx, tx, Reshared, records...); len(seqs) < database.ChunkSize || err != nil {
		return err
	}
	which.After = seqs[len(seqs)-1]
	return recountBlocked.Add(ctx, tx, which)
}
