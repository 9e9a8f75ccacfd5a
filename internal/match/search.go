package match

import (
	"context"
	"slices"
	"time"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/embedding"
	"github.com/pharos-server/pharos/internal/platform/vector"
)

// maxStretch is the most footprints shown for one person.
const maxStretch = 20

// search is one request's use of the index.
type search struct {
	*Matcher
	viewer *access.Viewer
	shuns  access.Shuns
	// suspended is a sorted set.
	suspended []int64
	model     embedding.Model
	index     vector.Index
	space     space
}

// candidate is a story as the index had it, with its vectors centred.
type candidate struct {
	userID int64
	steps  []step
	stretch
	// footprints run alongside the steps, once those have been checked.
	footprints []*access.Tweet
}

// sharpen is sharpened by the footprints that are nearest in the index.
func (s *search) sharpen(ctx context.Context, query []float32) ([]float32, error) {
	found, err := s.best(ctx, [][]float32{query}, 2*neighbours, neighbours, func(steps []step) stretch {
		return nearestStep(query, steps)
	})
	nearest := make([][]float32, len(found))
	for i, c := range found {
		nearest[i] = c.steps[c.from].vector
	}
	return sharpened(query, nearest), err
}

func (s *search) roleModels(ctx context.Context, asked wish, limit int) ([]*RoleModel, error) {
	found, err := s.best(ctx, asked.queries(), spareCandidates+candidatesEach*limit, limit, asked.bestStretch)
	models := make([]*RoleModel, len(found))
	var shown []*access.Tweet
	for i, c := range found {
		models[i] = &RoleModel{
			Score: c.score, Footprints: thinned(c.footprints[c.from : c.to+1]), LikeGoal: c.footprints[c.to],
		}
		if shown = append(shown, models[i].Footprints...); asked.present != nil {
			models[i].LikePresent = c.footprints[c.from]
		}
	}
	access.Together(shown)
	return models, err
}

// thinned keeps both ends, and evenly spaced footprints between them.
func thinned(footprints []*access.Tweet) []*access.Tweet {
	kept := make([]*access.Tweet, min(len(footprints), maxStretch))
	for i := range kept {
		kept[i] = footprints[i*(len(footprints)-1)/(len(kept)-1)]
	}
	return kept
}

// best has the index propose some people, and gives the want who score best on what is public now. The index knows
// nothing of order or of recent changes, so it is asked for more while the last that it proposed could have been among
// the best, had their footprints come the other way round.
func (s *search) best(
	ctx context.Context, queries [][]float32, propose, want int, score func([]step) stretch,
) ([]*candidate, error) {
	const growth, maxProposed = 4, 6000
	for ; ; propose *= growth {
		points, err := s.index.Nearest(ctx, queries, propose)
		if err != nil {
			return nil, indexFailure(err)
		}
		var proposed []*candidate
		var last []step
		for _, point := range points {
			c := &candidate{userID: point.ID, steps: stepsOf(point)}
			for i := range c.steps {
				c.steps[i].vector = s.space.centred(c.steps[i].vector)
			}
			if last, c.stretch = c.steps, score(c.steps); s.mayOffer(c.userID) {
				proposed = append(proposed, c)
			}
		}
		found, err := s.bestChecked(ctx, proposed, want, score)
		enough := len(found) == want && found[want-1].score >= score(slices.Concat(last, last)).score
		if enough || len(points) < propose || propose*growth > maxProposed || err != nil {
			return found, err
		}
	}
}

func (s *search) mayOffer(userID int64) bool {
	return userID != s.viewer.ID && !s.shuns.Silences(userID) && !idset.Has(s.suspended, userID)
}

// bestChecked checks the likeliest first. A check can only lower a score, so most are never checked.
func (s *search) bestChecked(
	ctx context.Context, unchecked []*candidate, want int, score func([]step) stretch,
) (best []*candidate, err error) {
	slices.SortFunc(unchecked, bestFirst)
	for next := range slices.Chunk(unchecked, want) {
		if len(best) == want && bestFirst(best[want-1], next[0]) < 0 {
			break
		}
		if err := s.check(ctx, next); err != nil {
			return nil, err
		}
		for _, c := range next {
			if c.stretch = score(c.steps); c.score > 0 {
				best = append(best, c)
			}
		}
		slices.SortFunc(best, bestFirst)
		best = best[:min(len(best), want)]
	}
	return best, nil
}

// check drops each step whose footprint is not public, has changed since it was embedded, or has yet to happen, and
// all the steps of someone who has opted out.
func (s *search) check(ctx context.Context, candidates []*candidate) error {
	var userIDs, seqs []int64
	for _, c := range candidates {
		userIDs = append(userIDs, c.userID)
		for _, indexed := range c.steps {
			seqs = append(seqs, indexed.Seq)
		}
	}
	footprints, err := s.Door.Public(ctx, s.viewer, seqs)
	if err != nil {
		return err
	}
	abouts, err := s.Accounts.Abouts(ctx, userIDs...)
	if err != nil {
		return err
	}
	now := time.Now().Unix()
	for i, c := range candidates {
		indexed := c.steps
		c.steps = nil
		for n, footprint := range footprints[:len(indexed)] {
			if footprint != nil && indexed[n].standsFor(footprint) && footprint.Footprint.OccurAt <= now && !abouts[i].OptedOut {
				c.steps, c.footprints = append(c.steps, indexed[n]), append(c.footprints, footprint)
			}
		}
		footprints = footprints[len(indexed):]
	}
	return nil
}
