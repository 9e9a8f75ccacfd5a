package access

import (
	"context"

	"github.com/pharos-server/pharos/internal/platform/paging"
)

// maxGathered is the most candidates that go through the door at once.
const maxGathered = 512

// Candidate is a tweet that a list proposes, and its place in that list.
type Candidate struct {
	Seq   int64
	Place []int64
}

// Source is a list whose hidden tweets are few enough to be passed over one by one.
type Source struct {
	// Propose gives the next candidates after a place, which is nil at the start. Fewer than wanted end the list.
	Propose func(ctx context.Context, after []int64, want int) ([]Candidate, error)
	// Admit is Door.BySeq, or something stricter.
	Admit func(ctx context.Context, viewer *Viewer, seqs []int64) ([]*Tweet, error)
}

// Page gives a page that is full unless the list has ended.
func (s Source) Page(ctx context.Context, viewer *Viewer, list paging.List) (*paging.Page[*Tweet], error) {
	var found []*Tweet
	places := map[*Tweet][]int64{}
	for after, want := list.After, list.Limit+1; len(found) <= list.Limit; want = min(2*want, maxGathered) {
		candidates, err := s.Propose(ctx, after, want)
		if err != nil {
			return nil, err
		}
		seqs := make([]int64, len(candidates))
		for i, candidate := range candidates {
			seqs[i] = candidate.Seq
		}
		tweets, err := s.Admit(ctx, viewer, seqs)
		if err != nil {
			return nil, err
		}
		for i, tweet := range tweets {
			if after = candidates[i].Place; tweet != nil {
				found, places[tweet] = append(found, tweet), after
			}
		}
		if len(candidates) < want {
			break
		}
	}
	return CutPage(list, found, func(last *Tweet) []int64 { return places[last] }), nil
}
