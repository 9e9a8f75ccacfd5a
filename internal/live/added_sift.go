package live

import (
	"context"
	"slices"
	"time"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

const additionSpacing = 20 * time.Millisecond

// hasPosts is false for most commits, which are of other things, such as likes.
func hasPosts(before, now *changelog.Point) bool {
	return now.LastTweetSeq != before.LastTweetSeq || now.History != before.History
}

// post is a new tweet as its author sees it. It is for sifting, and is never sent.
type post struct {
	*access.Tweet
	audience access.Members
}

// sifting is the latest tweets, read once for all subscribers.
type sifting struct {
	// posts are those after first, up to the last at now. read is a point no earlier than at which they were read.
	posts     []post
	first     int64
	now, read *changelog.Point
	judge     func(*access.Viewer) access.Judge
}

// siftAdditions moves subscribers past the new tweets, and leaves with each those that it may want.
func (h *Hub) siftAdditions(ctx context.Context, asleep []*Additions) []*Additions {
	s := sifting{now: h.log.Now()}
	s.first = s.now.LastTweetSeq
	for _, a := range asleep {
		s.first = min(s.first, max(a.last, s.now.LastTweetSeq-batchSize))
	}
	woken, err := access.Consult(ctx, h.door, &access.Viewer{}, func(j access.Judge) (_ []*Additions, err error) {
		s.read, s.judge = h.log.Now(), func(viewer *access.Viewer) access.Judge { return h.door.Judge(j.At(), viewer) }
		if s.posts, err = h.posts(ctx, j, between(s.first, s.now.LastTweetSeq)); err != nil {
			return nil, err
		}
		return slices.DeleteFunc(asleep, func(a *Additions) bool { return s.advance(ctx, a) && len(a.found) == 0 }), nil
	})
	if err != nil {
		return asleep
	}
	return woken
}

func (h *Hub) posts(ctx context.Context, j access.Judge, seqs []int64) ([]post, error) {
	records, err := h.door.Records(ctx, j.At(), seqs)
	if err != nil {
		return nil, err
	}
	records = paging.Present(records)
	audiences, err := h.door.Audiences(ctx, j.At(), records...)
	if err != nil {
		return nil, err
	}
	members, err := h.door.MembersOf(ctx, j.At(), audiences...)
	if err != nil {
		return nil, err
	}
	var posts []post
	for i, record := range records {
		own, err := h.door.Judge(j.At(), &access.Viewer{ID: record.AuthorID}).AdmitSeqs(ctx, record.Seq)
		if err != nil {
			return nil, err
		}
		if own[0] != nil {
			posts = append(posts, post{own[0], members[i]})
		}
	}
	return posts, nil
}

// advance reports false, and leaves the subscriber where it was, if it must look for itself.
func (s *sifting) advance(ctx context.Context, a *Additions) bool {
	if a.history != s.now.History.Generation || a.last < s.first || ctx.Err() != nil {
		return false
	}
	var reached []*access.Tweet
	for _, p := range s.posts {
		if p.Seq <= a.last {
			continue
		}
		if reaches, err := s.mayReach(ctx, p, a); err != nil {
			return false
		} else if reaches {
			reached = append(reached, p.Tweet)
		}
	}
	wanted, err := a.choose(ctx, reached)
	if err != nil {
		return false
	}
	a.found, a.last, a.clock = access.SeqsOf(wanted), max(a.last, s.now.LastTweetSeq), max(a.clock, s.now.Clock)
	return true
}

// mayReach is true for all whom the door would let see a post, and for a few more.
func (s *sifting) mayReach(ctx context.Context, p post, a *Additions) (bool, error) {
	if a.viewer.ID == p.AuthorID {
		return true, nil
	}
	return p.audience.Include(a.viewer.ID, func() ([]int64, error) {
		if !s.read.Unchanged(access.AnyRevision, a.groupsAt) {
			groups, err := s.judge(a.viewer).Groups(ctx)
			if err != nil {
				return nil, err
			}
			a.groups, a.groupsAt = groups, s.now.Stamp
		}
		return a.groups, nil
	})
}
