package search

import (
	"context"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/backlog"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/timeline"
)

const (
	// maxUnindexed is how many of the latest changes a search reads for itself. Only an import outruns it.
	maxUnindexed = 1000
	// maxNearMisses is the most tweets that one page passes over for having a query's terms but not its phrases. Only
	// those that the viewer may see count, so a refusal says nothing of the others.
	maxNearMisses = 20_000
	// maxBatch is the most tweets that are asked of the timeline at once.
	maxBatch = 256
)

type hit struct {
	*access.Tweet
	document document
	cursor   []int64
}

// hits goes down the tweets that a query finds, newest first.
type hits struct {
	query  query
	reader *timeline.Reader
	// inHand have the query's terms, and have not yet been checked for its phrases. documents holds their texts.
	inHand     []*access.Tweet
	documents  map[*access.Tweet]document
	nearMisses int
}

func (s *Search) read(
	ctx context.Context, viewer *access.Viewer, q query, filter timeline.Filter, below timeline.Place,
) (*hits, error) {
	h, terms := &hits{query: q, documents: map[*access.Tweet]document{}}, q.terms()
	wanted := timeline.Terms{DB: s.DB.Client, Match: func(tweet *access.Tweet) bool {
		d := documentOf(tweet.Body)
		if !d.has(terms) {
			return false
		}
		h.documents[tweet] = d
		return true
	}}
	for _, term := range terms {
		wanted.All = append(wanted.All, timeline.TermOf(term.String()))
	}
	// The backlog is read before the lists, so a tweet that is indexed meanwhile is in one or the other.
	marks, err := unindexed.Newest(ctx, s.DB.Client, maxUnindexed)
	if err != nil {
		return nil, err
	}
	recent, err := s.Door.BySeq(ctx, viewer, backlog.Seqs(marks))
	if err != nil {
		return nil, err
	}
	for _, tweet := range paging.Present(recent) {
		if documentOf(tweet.Body).has(terms) {
			wanted.Unindexed = append(wanted.Unindexed, timeline.PlaceOf(tweet))
		}
	}
	shuns, err := s.Door.ShunsOf(ctx, viewer)
	selection := timeline.Matching(filter, wanted)
	selection.Muted = shuns.Mutes
	h.reader = s.Timeline.Read(viewer, selection, below)
	return h, err
}

// take gives the next count hits, or as many as there are down to a place.
func (h *hits) take(ctx context.Context, count int, downTo timeline.Place) (taken []hit, err error) {
	for len(taken) < count {
		if len(h.inHand) == 0 {
			h.inHand, err = h.reader.Next(ctx, min(min(count-len(taken), maxBatch)+h.nearMisses, maxBatch))
			if len(h.inHand) == 0 || err != nil {
				return taken, err
			}
		}
		tweet := h.inHand[0]
		if timeline.PlaceOf(tweet).Below(downTo) {
			break
		}
		if d := h.documents[tweet]; d.has(h.query) {
			taken = append(taken, hit{Tweet: tweet, document: d, cursor: []int64{tweet.CreateTime, tweet.Seq}})
		} else if h.nearMisses++; h.nearMisses > maxNearMisses {
			return nil, fault.BadInput("query",
				"query: over %d tweets have these words, but not as a phrase; add a rarer word or a filter", maxNearMisses)
		}
		delete(h.documents, tweet)
		h.inHand = h.inHand[1:]
	}
	return taken, nil
}
