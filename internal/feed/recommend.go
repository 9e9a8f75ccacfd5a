package feed

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// The values of FeedReason.
const (
	byScore      access.FeedReason = "SCORE"
	recent       access.FeedReason = "RECENT"
	firstShowing access.FeedReason = "FIRST_SHOWING"
	followed     access.FeedReason = "FOLLOWED"
	seen         access.FeedReason = "SEEN"
)

// slots repeat down a page: a half by score, a third recent, a sixth from followees. Any first part of them is at
// least half by score.
var slots = [...]access.FeedReason{
	byScore, recent, byScore, followed, byScore, firstShowing,
	byScore, recent, byScore, followed, byScore, recent,
}

const (
	recentSeconds = 3 * 24 * 3600
	// A first showing goes to the least exposed of the newest few tweets, if it has had fewer than so many exposures.
	firstShowingDepth     = 30
	firstShowingExposures = 20
	// varietyDepth is how far down a source is searched for another author.
	varietyDepth = 2000
)

func (f *Feeds) recommend(ctx context.Context, viewer *access.Viewer, list paging.List) (*page, error) {
	ranked, at, err := f.resume(ctx, list)
	if err != nil {
		return nil, err
	}
	heard, err := f.voicesFor(ctx, viewer)
	if err != nil {
		return nil, err
	}
	if heard.suspended, err = f.Accounts.SuspendedIDs(ctx); err != nil {
		return nil, err
	}
	tweets := make([]*access.Tweet, 0, list.Limit+1)
	for {
		p := f.open(viewer, ranked, heard, at, list.Limit)
		if tweets, err = p.fill(ctx, tweets, list.Limit); err != nil {
			return nil, err
		}
		if at = p.progress(); len(tweets) > list.Limit || at.fillingIn || viewer.ID == 0 {
			return access.CutPage(list, tweets, func(*access.Tweet) []int64 { return at.encode() }), nil
		}
		at.fillIn()
	}
}

func (f *Feeds) resume(ctx context.Context, list paging.List) (*ranking, progress, error) {
	at := startProgress(latest, f.Log.Now().Position)
	if list.After != nil {
		at = decodeProgress(list.After)
	}
	ranked, err := f.Rankings.byID.LatestOne(ctx, at.rankingID)
	if err != nil {
		return nil, at, err
	}
	if ranked == nil {
		return nil, at, fault.BadInput("after", "this feed is more than six hours old; start it again without after")
	}
	at.rankingID = ranked.ID
	return ranked, at, nil
}

// fill adds to the page until it is full or the pass is used up. If anything is left it adds one tweet more, which
// only shows that, and is not counted as given.
func (p *pass) fill(ctx context.Context, tweets []*access.Tweet, limit int) ([]*access.Tweet, error) {
	for len(tweets) < limit {
		tweet, reason, err := p.choose(ctx, slots[len(tweets)%len(slots)])
		if tweet == nil {
			return tweets, err
		}
		if p.from.fillingIn {
			reason = seen
		}
		tweet.FeedReason, p.taken[tweet.Seq] = &reason, tweet
		p.from.lastAuthors = [2]int64{p.from.lastAuthors[1], tweet.AuthorID}
		tweets = append(tweets, tweet)
	}
	another, err := p.best(ctx, 0, 1)
	if another != nil {
		tweets = append(tweets, another)
	}
	return tweets, err
}

// choose fills a slot from its own source, else by score, else from any source; and only when no other author is to be
// had, with a third tweet in a row by the same one.
func (p *pass) choose(ctx context.Context, slot access.FeedReason) (*access.Tweet, access.FeedReason, error) {
	var notBy int64
	if p.from.lastAuthors[0] == p.from.lastAuthors[1] {
		notBy = p.from.lastAuthors[0]
	}
	depth := varietyDepth
	if len(p.from.ahead) >= maxAhead {
		depth = 1
	}
	if p.from.fillingIn {
		slot = byScore
	}
	order := []access.FeedReason{slot, byScore, followed}
	if slot == firstShowing {
		order = slices.Insert(order, 1, recent)
	}
	for _, source := range order {
		if tweet, err := p.offer(ctx, source, notBy, depth); tweet != nil || err != nil {
			return tweet, source, err
		}
	}
	tweet, err := p.best(ctx, 0, 1)
	return tweet, byScore, err
}

// offer gives what a source has next, or nil.
func (p *pass) offer(ctx context.Context, source access.FeedReason, notBy int64, depth int) (*access.Tweet, error) {
	switch {
	case source == byScore:
		return p.best(ctx, notBy, depth)
	case source == recent:
		tweet, err := p.newest.first(ctx, notBy, depth)
		if tweet == nil || !p.isRecent(tweet) {
			return nil, err
		}
		return tweet, nil
	case len(p.from.ahead) >= maxBroughtForward:
		return nil, nil
	case source == followed:
		return p.followed.first(ctx, notBy, depth)
	default:
		return p.leastExposed(ctx, notBy)
	}
}

func (p *pass) isRecent(tweet *access.Tweet) bool {
	return tweet.CreateTime >= p.from.started-recentSeconds
}

// best gives the highest score left: that of the best ranked tweet, or that of the newest, for its age alone.
func (p *pass) best(ctx context.Context, notBy int64, depth int) (*access.Tweet, error) {
	ranked, err := p.ranked.first(ctx, notBy, depth)
	if err != nil {
		return nil, err
	}
	newest, err := p.newest.first(ctx, notBy, depth)
	if ranked == nil || newest != nil &&
		p.Rankings.unengaged(newest.CreateTime, p.ranking.ID/1000) > float64(p.ranking.Scores[p.ranking.rankOf(ranked.Seq)]) {
		return newest, err
	}
	return ranked, err
}

func (p *pass) leastExposed(ctx context.Context, notBy int64) (*access.Tweet, error) {
	if _, err := p.newest.at(ctx, firstShowingDepth-1); err != nil {
		return nil, err
	}
	candidates := slices.DeleteFunc(slices.Clone(p.newest.waiting[:min(firstShowingDepth, len(p.newest.waiting))]),
		func(tweet *access.Tweet) bool {
			return tweet.AuthorID == notBy || p.taken[tweet.Seq] != nil || !p.isRecent(tweet)
		})
	counts, err := p.Engagements.Counts(ctx, candidates)
	var chosen *access.Tweet
	fewest := int64(firstShowingExposures - 1)
	for i, count := range counts {
		// Of equals the oldest wins: the newer ones will come up as recent anyway.
		if count.Exposures <= fewest {
			chosen, fewest = candidates[i], count.Exposures
		}
	}
	return chosen, err
}
