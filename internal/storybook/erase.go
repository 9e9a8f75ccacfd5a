package storybook

import (
	"context"

	"github.com/pharos-server/pharos/ent/answer"
	"github.com/pharos-server/pharos/ent/card"
	"github.com/pharos-server/pharos/ent/push"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Erase deletes some of a user's pushes. Their bowls are tweets, and go with those.
func (b *Bowls) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	rows, err := tx.Push.Query().Where(push.UserID(userID)).Limit(database.ChunkSize).All(ctx)
	if len(rows) == 0 || err != nil {
		return false, err
	}
	ids := make([]int64, len(rows))
	var backed []int64
	for i, row := range rows {
		if ids[i] = row.ID; row.EndPosition == 0 {
			backed = append(backed, row.BowlID)
		}
		tx.Touch(bowlKind.Of(row.BowlID))
	}
	if err := addBackers(ctx, tx, -1, backed...); err != nil {
		return false, err
	}
	_, err = tx.Push.Delete().Where(push.IDIn(ids...)).Exec(ctx)
	return len(rows) == database.ChunkSize, err
}

// Erase deletes a user's card, and holds its slug.
func (c *Cards) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	if err := account.FreeName(ctx, tx, account.CardSlug, userID); err != nil {
		return false, err
	}
	_, err = tx.Card.Delete().Where(card.ID(userID)).Exec(ctx)
	return false, err
}

// Erase deletes a user's answers.
func (q *Questionnaires) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	_, err = tx.Answer.Delete().Where(answer.UserID(userID)).Exec(ctx)
	return false, err
}
