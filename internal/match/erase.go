package match

import (
	"context"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/embedding"
	"github.com/pharos-server/pharos/ent/stalestory"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Erase deletes a user's vectors, with no need of the model. One story bounds them, so it takes one write.
func (m *Matcher) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	if _, err := tx.Embedding.Delete().Where(embedding.UserID(userID)).Exec(ctx); err != nil {
		return false, err
	}
	if err := emptyStory(ctx, tx, userID); err != nil {
		return false, err
	}
	// A worker that is making the story holds a mark. Renewing it has that work thrown away, with what it embedded.
	if marked, err := tx.StaleStory.Query().Where(stalestory.ID(userID)).Exist(ctx); !marked {
		return false, err
	}
	m.MarkStale(tx, []int64{userID})
	return false, nil
}

// emptyStory keeps the row, at a new revision, because that is how the indexes learn to drop the user.
func emptyStory(ctx context.Context, tx *changelog.Tx, userID int64) error {
	row, err := tx.Story.Get(ctx, userID)
	if err != nil || len(row.Steps) == 0 {
		return ent.MaskNotFound(err)
	}
	corpus, err := tx.Corpus.Get(ctx, corpusID)
	if err != nil {
		return err
	}
	sum, steps := blend(decodeVector(corpus.Sum)), corpus.Steps
	if row.Generation == corpus.Generation {
		for _, v := range pointOf(row).Vectors {
			sum, steps = sum.plus(-1, v), steps-1
		}
	}
	revision := max(corpus.Revision, time.Now().UnixMicro()) + 1
	if err := row.Update().SetRevision(revision).SetSteps([]byte{}).SetVectors([]byte{}).Exec(ctx); err != nil {
		return err
	}
	return corpus.Update().SetRevision(revision).SetSteps(steps).SetSum(appendVector([]byte{}, sum)).Exec(ctx)
}
