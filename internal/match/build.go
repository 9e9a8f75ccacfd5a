package match

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/stalestory"
	"github.com/pharos-server/pharos/ent/story"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/embedding"
)

// Work makes every story that is stale and that no other worker has, and keeps a shared index up to date.
func (m *Matcher) Work(ctx context.Context) error {
	for more := true; more; {
		var err error
		if more, err = m.buildSome(ctx); err != nil {
			return err
		}
	}
	return m.followIfShared(ctx)
}

// buildSome reports whether it found anything to do.
func (m *Matcher) buildSome(ctx context.Context) (bool, error) {
	if waiting, err := unclaimed(m.DB.Client).Exist(ctx); !waiting || err != nil {
		return false, err
	}
	model, err := m.Models.Model(ctx)
	if err != nil {
		return false, err
	}
	if _, err := m.corpusFor(ctx, model); err != nil {
		return false, err
	}
	marks, err := m.claim(ctx)
	if len(marks) == 0 || err != nil {
		return false, err
	}
	building, done := context.WithCancel(ctx)
	go m.keepClaim(building, marks)
	err = m.build(building, model, marks)
	if done(); err != nil {
		// A node that is stopping lets go of its claim too.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		return false, errors.Join(err, m.claimFor(ctx, marks, 0))
	}
	return true, nil
}

func (m *Matcher) build(ctx context.Context, model embedding.Model, marks []*ent.StaleStory) error {
	if err := m.Log.Sync(ctx); err != nil { // profiles come from the cache
		return err
	}
	people, err := m.people(ctx, usersOf(marks), true)
	if err != nil {
		return err
	}
	texts := map[int64][]string{}
	for _, p := range people {
		texts[p.id] = p.texts(m.Weights)
	}
	known, err := m.Embed(ctx, model, texts, true)
	if err != nil {
		return err
	}
	stories := map[int64][]step{}
	for _, p := range people {
		stories[p.id] = p.story(m.Weights, known)
	}
	return m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		// A story whose mark has moved or gone was read too early, and is left to whoever reads it next.
		standing, err := tx.StaleStory.Query().Where(stalestory.IDIn(usersOf(marks)...)).All(ctx)
		if err != nil {
			return err
		}
		for _, mark := range marks {
			if !slices.ContainsFunc(standing, func(s *ent.StaleStory) bool { return s.ID == mark.ID && s.Position == mark.Position }) {
				delete(stories, mark.ID)
				delete(texts, mark.ID)
			}
		}
		if err := dropUnused(ctx, tx, model, texts); err != nil {
			return err
		}
		return m.storeStories(ctx, tx, model, stories)
	})
}

func (m *Matcher) storeStories(ctx context.Context, tx *changelog.Tx, model embedding.Model, stories map[int64][]step) error {
	corpus, err := tx.Corpus.Get(ctx, corpusID)
	if err != nil {
		return err
	}
	if corpus.Recipe != m.recipe(model) {
		return errOtherRecipe
	}
	ids := slices.Sorted(maps.Keys(stories))
	old, err := tx.Story.Query().Where(story.IDIn(ids...)).All(ctx)
	if err != nil {
		return err
	}
	sum, indexed := blend(decodeVector(corpus.Sum)), map[int64]bool{}
	for _, row := range old {
		if indexed[row.ID] = row.Generation == corpus.Generation; indexed[row.ID] {
			for _, v := range pointOf(row).Vectors {
				sum, corpus.Steps = sum.plus(-1, v), corpus.Steps-1
			}
		}
	}
	if _, err := tx.Story.Delete().Where(story.IDIn(ids...)).Exec(ctx); err != nil {
		return err
	}
	// Going by the clock, revisions rise even over a restore of the database.
	revision := max(corpus.Revision, time.Now().UnixMicro())
	for _, id := range ids {
		if len(stories[id]) == 0 && !indexed[id] {
			continue
		}
		for _, s := range stories[id] {
			sum, corpus.Steps = sum.plus(1, s.vector), corpus.Steps+1
		}
		revision++
		corpus.Revision = revision
		steps, vectors := encodeSteps(stories[id])
		create := tx.Story.Create().SetID(id).SetGeneration(corpus.Generation).SetRevision(revision)
		if err := create.SetSteps(steps).SetVectors(vectors).Exec(ctx); err != nil {
			return err
		}
	}
	if _, err := tx.StaleStory.Delete().Where(stalestory.IDIn(ids...)).Exec(ctx); err != nil {
		return err
	}
	return corpus.Update().SetRevision(corpus.Revision).SetSteps(corpus.Steps).SetSum(appendVector([]byte{}, sum)).Exec(ctx)
}
