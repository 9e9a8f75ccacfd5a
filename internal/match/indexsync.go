package match

import (
	"context"
	"errors"
	"strconv"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/story"
	"github.com/pharos-server/pharos/internal/platform/vector"
)

// storiesPerPut bounds memory: a story is a few kilobytes, and at most a few megabytes.
const storiesPerPut = 128

func indexName(corpus *ent.Corpus) string { return strconv.FormatInt(corpus.Generation, 36) }

func (m *Matcher) indexOf(corpus *ent.Corpus) vector.Index { return m.Indexes.Index(indexName(corpus)) }

// followIfShared leaves an index in process alone, so that it takes memory only on a node that is asked for role models.
func (m *Matcher) followIfShared(ctx context.Context) error {
	if !m.Indexes.Shared() {
		return nil
	}
	corpus, err := m.DB.Client.Corpus.Get(ctx, corpusID)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	return m.follow(ctx, corpus)
}

// follow brings the index up to the corpus. The index itself says how far it has got, so one that was wiped or rolled
// back is filled again.
func (m *Matcher) follow(ctx context.Context, corpus *ent.Corpus) error {
	index := m.indexOf(corpus)
	if at, err := index.Revision(ctx); at == corpus.Revision || err != nil {
		return indexFailure(err)
	}
	if err := m.following.Acquire(ctx, 1); err != nil {
		return err
	}
	defer m.following.Release(1)
	for {
		at, err := index.Revision(ctx)
		if err != nil {
			return indexFailure(err)
		}
		if at >= corpus.Revision {
			if ahead, err := m.isAhead(ctx, corpus.Generation, at); !ahead || err != nil {
				return err
			}
			if err := index.Reset(ctx); err != nil || corpus.Revision == 0 {
				return indexFailure(err)
			}
			at = 0
		}
		rows, err := m.DB.Client.Story.Query().Where(story.RevisionGT(at), story.Generation(corpus.Generation)).
			Order(story.ByRevision()).Limit(storiesPerPut).All(ctx)
		if len(rows) == 0 || err != nil {
			return err
		}
		points := make([]vector.Point, len(rows))
		for i, row := range rows {
			points[i] = pointOf(row)
		}
		if err := index.Put(ctx, at, rows[len(rows)-1].Revision, points); err != nil && !errors.Is(err, vector.ErrMoved) {
			return indexFailure(err)
		}
	}
}

// isAhead reports whether an index holds a revision that SQL does not, as it does after the database is restored.
func (m *Matcher) isAhead(ctx context.Context, generation, revision int64) (bool, error) {
	now, err := m.DB.Client.Corpus.Get(ctx, corpusID)
	return err == nil && now.Generation == generation && now.Revision < revision, err
}
