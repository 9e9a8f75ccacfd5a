package email

import (
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/letter"
	"github.com/pharos-server/pharos/ent/mailpreference"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// The states of a letter.
const (
	// waiting is for a worker to take up.
	waiting = iota
	// queued is with the broker.
	queued
	// failed is for the operator to retry or discard.
	failed
)

const letterTable = "letters (kind, user_id, actor_id, tweet_seq, enclosure_id, create_time, due_time)"

// draft is a letter before it is stored.
type draft struct {
	kind                      kind
	userID, actorID, tweetSeq int64
	contents                  contents
}

// Queue stores letters, leaving out those whose recipients would not get them.
func (m *Mailer) Queue(ctx context.Context, tx *changelog.Tx, letters []event.Letter) error {
	drafts := make([]draft, len(letters))
	for i, l := range letters {
		k, err := kindNamed(l.Kind,
			followed, bowl, newFootprint, announcement, suspended, suspensionLifted, addressChanged, passwordChanged)
		if err != nil {
			return err
		}
		if drafts[i] = (draft{kind: k, userID: l.UserID}); k.isPersonal() {
			drafts[i].actorID, drafts[i].tweetSeq = l.ActorID, l.TweetSeq
		} else {
			drafts[i].contents = contents{Title: l.Title, Text: l.Text, Address: l.Address}
		}
	}
	return m.store(ctx, tx, drafts)
}

// QueueLink stores a VERIFICATION or RESET letter, in place of any of that kind that the user has yet to be sent.
func (m *Mailer) QueueLink(ctx context.Context, tx *changelog.Tx, kind string, userID int64, address, token string) error {
	k, err := kindNamed(kind, verification, reset)
	if err != nil {
		return err
	}
	if _, err := remove(ctx, tx, letter.UserID(userID), letter.Kind(int(k))); err != nil {
		return err
	}
	return m.store(ctx, tx, []draft{{kind: k, userID: userID, contents: contents{Address: address, Token: token}}})
}

func (m *Mailer) store(ctx context.Context, tx *changelog.Tx, drafts []draft) error {
	enclosures := map[contents]int64{{}: 0}
	return database.InChunks(drafts, func(chunk []draft) error {
		ids := make([]int64, len(chunk))
		for i, d := range chunk {
			ids[i] = d.userID
		}
		recipients, err := loadRecipients(ctx, tx.Client, ids...)
		if err != nil {
			return err
		}
		var rows []string
		for _, d := range chunk {
			if !recipients[d.userID].takes(d.kind) {
				continue
			}
			if _, stored := enclosures[d.contents]; !stored {
				if enclosures[d.contents], err = m.enclose(ctx, tx, d.contents); err != nil {
					return err
				}
			}
			due := tx.Now
			if d.kind.isLink() {
				due = 0
			}
			rows = append(rows, database.Tuple(int64(d.kind), d.userID, d.actorID, d.tweetSeq, enclosures[d.contents], tx.Now, due))
		}
		tx.Insert(letterTable, rows)
		return nil
	})
}

// remove deletes at most database.ChunkSize letters, with the enclosures that no others share, and counts them.
func remove(ctx context.Context, tx *changelog.Tx, which ...predicate.Letter) (int, error) {
	rows, err := tx.Letter.Query().Where(which...).Limit(database.ChunkSize).All(ctx)
	if len(rows) == 0 || err != nil {
		return 0, err
	}
	if _, err := tx.Letter.Delete().Where(letter.IDIn(idsOf(rows)...)).Exec(ctx); err != nil {
		return 0, err
	}
	return len(rows), dropEnclosures(ctx, tx, rows)
}

func idsOf(rows []*ent.Letter) []int64 {
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	return ids
}

// Erase deletes a person's preferences, and some of the letters to them or about them.
func (m *Mailer) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	if _, err := tx.MailPreference.Delete().Where(mailpreference.ID(userID)).Exec(ctx); err != nil {
		return false, err
	}
	removed, err := remove(ctx, tx, letter.Or(letter.UserID(userID), letter.ActorID(userID)))
	return removed == database.ChunkSize, err
}
