package match

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/embedding"
)

const corpusID = 1

var errOtherRecipe = unavailable(nil, "the embedding model or the weights have changed, and `pharos reindex` must be run")

// recipe is all that decides a story's vectors.
func (m *Matcher) recipe(model embedding.Model) string {
	return fmt.Sprintf("%s %+v", model.Name(), m.Weights)
}

// corpusFor refuses to let one recipe's vectors meet another's. The first to be used is adopted.
func (m *Matcher) corpusFor(ctx context.Context, model embedding.Model) (*ent.Corpus, error) {
	stored, err := m.DB.Client.Corpus.Get(ctx, corpusID)
	if ent.IsNotFound(err) {
		stored, err = changelog.WriteFor(ctx, m.Log, func(ctx context.Context, tx *changelog.Tx) (*ent.Corpus, error) {
			if stored, err := tx.Corpus.Get(ctx, corpusID); !ent.IsNotFound(err) {
				return stored, err
			}
			return m.beginGeneration(ctx, tx, model, 0)
		})
	}
	if err == nil && stored.Recipe != m.recipe(model) {
		return nil, errOtherRecipe
	}
	return stored, err
}

func (m *Matcher) beginGeneration(
	ctx context.Context, tx *changelog.Tx, model embedding.Model, position int64,
) (*ent.Corpus, error) {
	if _, err := tx.Corpus.Delete().Exec(ctx); err != nil {
		return nil, err
	}
	return tx.Corpus.Create().SetID(corpusID).SetRecipe(m.recipe(model)).SetGeneration(time.Now().UnixMicro()).
		SetBeginPosition(position).SetRevision(0).SetSteps(0).SetSum([]byte{}).Save(ctx)
}

func spaceOf(corpus *ent.Corpus) space {
	return space{origin: blend(nil).plus(centring/float64(corpus.Steps+priorSteps), decodeVector(corpus.Sum))}
}

// Reindex makes every story afresh with this node's model and weights, while servers go on, and returns when the index
// holds them. Texts that the model has embedded before are not embedded again.
func (m *Matcher) Reindex(ctx context.Context, progress func(done, total int)) error {
	position, err := changelog.WriteFor(ctx, m.Log, func(ctx context.Context, tx *changelog.Tx) (int64, error) {
		return tx.Position, markAllStale(ctx, tx)
	})
	if err != nil {
		return err
	}
	total, err := m.staleUpTo(ctx, position)
	if err != nil {
		return err
	}
	if inUse, err := m.DB.Client.Corpus.Query().Exist(ctx); total == 0 && !inUse || err != nil {
		return err // a community with no storybooks needs no model
	}
	if position, err = m.adoptRecipe(ctx, position); err != nil {
		return err
	}
	for {
		left, err := m.staleUpTo(ctx, position)
		if err != nil {
			return err
		}
		if progress(max(total-left, 0), total); left == 0 {
			return m.finishReindex(ctx)
		}
		if busy, err := m.buildSome(ctx); err != nil {
			return err
		} else if !busy {
			time.Sleep(100 * time.Millisecond) // other workers have the rest
		}
	}
}

// adoptRecipe begins a generation unless the recipe is the one in use. It gives the position at which all were last
// marked stale.
func (m *Matcher) adoptRecipe(ctx context.Context, marked int64) (int64, error) {
	model, err := m.Models.Model(ctx)
	if err != nil {
		return 0, err
	}
	if _, err := m.corpusFor(ctx, model); !errors.Is(err, errOtherRecipe) {
		return marked, err
	}
	return changelog.WriteFor(ctx, m.Log, func(ctx context.Context, tx *changelog.Tx) (int64, error) {
		if _, err := m.beginGeneration(ctx, tx, model, tx.Position); err != nil {
			return 0, err
		}
		return tx.Position, markAllStale(ctx, tx)
	})
}

func (m *Matcher) finishReindex(ctx context.Context) error {
	corpus, err := m.DB.Client.Corpus.Get(ctx, corpusID)
	if !m.Indexes.Shared() || err != nil {
		return err
	}
	if err := m.follow(ctx, corpus); err != nil {
		return err
	}
	return m.Indexes.DropOthers(ctx, indexName(corpus))
}
