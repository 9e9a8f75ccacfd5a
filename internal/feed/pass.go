package feed

import (
	"context"
	"maps"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/timeline"
)

// followedPatience is how many seen or hidden tweets of followees are passed over before that source counts as dry.
const followedPatience = 1000

// pass is the sources of one page, opened at the reader's progress.
type pass struct {
	*Feeds
	viewer  *access.Viewer
	heard   voices
	ranking *ranking
	from    progress

	ranked, newest, followed *queue
	taken                    map[int64]*access.Tweet

	// rankRead, newestRead and followedRead are how far the sources have been read.
	rankRead                 int
	newestRead, followedRead timeline.Place
	// met are the places of the tweets of from.ahead that the timeline has come across.
	met map[int64]timeline.Place
}

func (f *Feeds) open(viewer *access.Viewer, ranked *ranking, heard voices, from progress, limit int) *pass {
	p := &pass{
		Feeds: f, viewer: viewer, heard: heard, ranking: ranked, from: from,
		taken: make(map[int64]*access.Tweet, limit), met: map[int64]timeline.Place{},
		rankRead: from.rank, newestRead: from.newest, followedRead: from.followed,
	}
	if from.newest.Below(from.followed) {
		p.followedRead = from.newest
	}
	p.ranked = &queue{fetch: p.fetchRanked, taken: p.taken, batch: limit + 1}
	everyone := timeline.Selection{}
	p.newest = &queue{fetch: p.timelineFetcher(everyone, &p.newestRead), taken: p.taken, batch: limit + firstShowingDepth}
	p.followed = &queue{dry: true}
	if len(heard.followees) > 0 && !from.fillingIn {
		theirs := timeline.Selection{Authors: heard.followees, GiveUpAfter: followedPatience}
		p.followed = &queue{fetch: p.timelineFetcher(theirs, &p.followedRead), taken: p.taken, batch: limit/6 + 2}
	}
	return p
}

func (p *pass) fetchRanked(ctx context.Context, count int) ([]*access.Tweet, bool, error) {
	end := min(p.rankRead+count, len(p.ranking.Seqs))
	seqs, err := p.sift(ctx, slices.Clone(p.ranking.Seqs[p.rankRead:end]))
	if err != nil {
		return nil, false, err
	}
	p.rankRead = end
	tweets, err := p.Door.BySeq(ctx, p.viewer, seqs)
	unwanted := func(tweet *access.Tweet) bool {
		return tweet == nil || p.passedOver(tweet) || idset.Has(p.heard.muted, tweet.AuthorID)
	}
	return slices.DeleteFunc(tweets, unwanted), end < len(p.ranking.Seqs), err
}

func (p *pass) timelineFetcher(selection timeline.Selection, read *timeline.Place) fetcher {
	selection.Roots, selection.Muted, selection.Sift = true, p.heard.muted, p.sift
	reader := p.Timeline.Read(p.viewer, selection, *read)
	return func(ctx context.Context, count int) ([]*access.Tweet, bool, error) {
		tweets, err := reader.Next(ctx, count)
		more := len(tweets) == count
		if *read = timeline.Oldest; more {
			*read = timeline.PlaceOf(tweets[count-1])
		}
		return slices.DeleteFunc(tweets, p.passedOver), more, err
	}
}

// sift keeps the unseen tweets in the first pass, and the seen ones in the second.
func (p *pass) sift(ctx context.Context, seqs []int64) ([]int64, error) {
	marks, err := p.Engagements.Marks(ctx, p.viewer, seqs)
	kept := seqs[:0]
	for i, mark := range marks {
		if seen := mark.SeenPosition != 0 && mark.SeenPosition <= p.from.position; seen == p.from.fillingIn {
			kept = append(kept, seqs[i])
		}
	}
	return kept, err
}

// passedOver reports whether a tweet that the viewer may see is still not to be recommended.
func (p *pass) passedOver(tweet *access.Tweet) bool {
	return p.given(tweet) || idset.Has(p.heard.suspended, tweet.AuthorID)
}

// given reports whether an earlier page had the tweet.
func (p *pass) given(tweet *access.Tweet) bool {
	if idset.Has(p.from.ahead, tweet.Seq) {
		p.met[tweet.Seq] = timeline.PlaceOf(tweet)
		return true
	}
	return p.ranking.rankOf(tweet.Seq) < p.from.rank || !timeline.PlaceOf(tweet).Below(p.from.newest)
}

// progress moves each source up to its first tweet that was not taken, and remembers those that were taken beyond it.
func (p *pass) progress() progress {
	next := p.from
	if next.rank = p.rankRead; p.ranked.rest() != nil {
		next.rank = p.ranking.rankOf(p.ranked.rest().Seq)
	}
	next.newest, next.followed = resumeAt(p.newest, p.newestRead), resumeAt(p.followed, p.followedRead)

	for seq, tweet := range p.taken {
		p.met[seq] = timeline.PlaceOf(tweet)
	}
	all := idset.Of(slices.AppendSeq(slices.Clone(p.from.ahead), maps.Keys(p.taken)))
	next.ahead = slices.DeleteFunc(all, func(seq int64) bool {
		place, known := p.met[seq]
		return p.ranking.rankOf(seq) < next.rank || known && !place.Below(next.newest)
	})
	return next
}

func resumeAt(q *queue, read timeline.Place) timeline.Place {
	if first := q.rest(); first != nil {
		return timeline.Place{Time: first.CreateTime, Seq: first.Seq + 1}
	}
	return read
}
