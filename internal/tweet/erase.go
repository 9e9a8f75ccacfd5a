package tweet

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent/conversationmute"
	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
)

// prunePlaceholders goes on up a long line of placeholders that have lost their last reply.
const prunePlaceholders outbox.Kind[[]int64] = "prune placeholders"

// Erase removes some of a user's tweets and drafts. One that others have answered leaves a placeholder, which has its
// lists, so that their replies keep their audience.
func (t *Tweets) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	seqs, err := database.IDs(ctx, tx.Client, fmt.Sprintf(
		"SELECT id FROM tweets WHERE author_id = %d ORDER BY create_time DESC, id DESC LIMIT %d", userID, repliesPerWrite))
	if len(seqs) == 0 || err != nil {
		return false, err
	}
	answered, err := database.IDs(ctx, tx.Client, fmt.Sprintf("SELECT id FROM tweets t WHERE id IN %s AND EXISTS "+
		"(SELECT 1 FROM tweets WHERE parent_id = t.id AND id NOT IN %[1]s AND %s) ORDER BY 1", database.Tuple(seqs...), attached))
	if err != nil {
		return false, err
	}
	records, err := t.Door.Records(ctx, cache.Within(tx), idset.Of(seqs))
	if err != nil {
		return false, err
	}
	var needed, unneeded []*access.Record
	for _, record := range slices.Backward(records) {
		if idset.Has(answered, record.Seq) {
			needed, answered = append(needed, record), idset.With(answered, record.ParentSeq, true)
		} else {
			unneeded = append(unneeded, record)
		}
	}
	if err := t.leavePlaceholders(ctx, tx, needed); err != nil {
		return false, err
	}
	return len(seqs) == repliesPerWrite, t.delete(ctx, tx, unneeded)
}

func (t *Tweets) leavePlaceholders(ctx context.Context, tx *changelog.Tx, records []*access.Record) error {
	if len(records) == 0 {
		return nil
	}
	if err := t.release(ctx, tx, records); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, fmt.Sprintf("UPDATE tweets SET author_id = %d, editor_id = %[1]d, version = 1, "+
		"update_time = create_time, title = NULL, content = '', hashtags = '', given_hashtags = 0, category = NULL, "+
		"location = NULL, mentions = NULL, occur_at = NULL, footprint_kind = NULL, is_milestone = FALSE, "+
		"private_writer_id = 0, is_opening = FALSE WHERE id IN %s", access.Nobody, database.Tuple(access.Seqs(records)...)))
	if err != nil {
		return err
	}
	return t.Timeline.Disown(ctx, tx, records)
}

// pruneAbove deletes those of some tweets that are placeholders with no reply left, and so on upwards.
func (t *Tweets) pruneAbove(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	const levelsPerWrite = 10
	for level := 0; len(seqs) > 0; level++ {
		if level == levelsPerWrite {
			return prunePlaceholders.Add(ctx, tx, seqs)
		}
		bare, err := database.IDs(ctx, tx.Client, fmt.Sprintf("SELECT id FROM tweets t WHERE id IN %s AND author_id + 0 = %d "+
			"AND NOT EXISTS (SELECT 1 FROM tweets WHERE parent_id = t.id)", database.Tuple(seqs...), access.Nobody))
		if len(bare) == 0 || err != nil {
			return err
		}
		records, err := t.Door.Records(ctx, cache.Within(tx), bare)
		if err != nil {
			return err
		}
		if err := t.deleteRows(ctx, tx, records); err != nil {
			return err
		}
		seqs = parentsOf(records)
	}
	return nil
}

// EraseControls deletes a user's mutes of conversations, and hides for good some of the replies that their blocks keep
// out of their conversations, since the blocks are about to go.
func (t *Tweets) EraseControls(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	seqs, err := database.IDs(ctx, tx.Client, fmt.Sprintf("SELECT t.id FROM shuns s JOIN tweets t ON t.author_id = s.other_id "+
		"WHERE s.user_id = %d AND s.is_block = 1 AND t.starter_id = %[1]d AND t.visibility = %d LIMIT %d",
		userID, access.Shown, database.ChunkSize))
	if err != nil {
		return false, err
	}
	if len(seqs) == 0 {
		access.TouchConversationMutes(tx, userID)
		_, err := tx.ConversationMute.Delete().Where(conversationmute.UserID(userID)).Exec(ctx)
		return false, err
	}
	records, err := t.Door.Records(ctx, cache.Within(tx), seqs)
	if err != nil {
		return false, err
	}
	for _, record := range records {
		access.TouchPresence(tx, record)
	}
	return true, tx.Tweet.Update().Where(enttweet.IDIn(seqs...)).SetVisibility(int8(access.HiddenByStarter)).Exec(ctx)
}
