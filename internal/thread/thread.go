// Package thread pages a conversation in reading order: each tweet, then its replies, oldest first.
package thread

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/timeline"
)

// cursorLevels is how many tweets, from the last one given upwards, a cursor holds. It can go on as long as one of
// them has not been removed.
const cursorLevels = 64

// Threads reads conversations.
type Threads struct {
	DB      *database.DB
	Door    *access.Door
	Cursors *paging.Cursors
}

// Page gives a page of the conversation that a tweet is in, or nil if the viewer may not see that tweet.
//
// What is below a hidden tweet is left out even if the viewer may see it, since its place would show where the hidden
// one stands.
func (t *Threads) Page(
	ctx context.Context, viewer *access.Viewer, id uuid.UUID, request paging.Request,
) (*paging.Page[*access.Tweet], error) {
	list, err := t.Cursors.List("thread "+id.String(), request)
	if err != nil {
		return nil, err
	}
	named, err := t.Door.ByID(ctx, viewer, []uuid.UUID{id})
	if err != nil || named[0] == nil {
		return nil, err
	}
	top, err := t.top(ctx, viewer, named[0])
	if err != nil {
		return nil, err
	}
	steps := visit(&node{tweet: top})
	if list.After != nil {
		if steps, err = t.resume(ctx, viewer, top, list.After); err != nil {
			return nil, err
		}
	}
	nodes, err := t.walk(ctx, viewer, steps, list.Limit+1)
	if err != nil {
		return nil, err
	}
	tweets := make([]*access.Tweet, len(nodes))
	for i, found := range nodes {
		tweets[i] = found.tweet
	}
	return access.CutPage(list, tweets, func(last *access.Tweet) (path []int64) {
		for at := nodes[slices.Index(tweets, last)]; at != nil && len(path) < 2*cursorLevels; at = at.parent {
			path = append(path, at.tweet.CreateTime, at.tweet.Seq)
		}
		return path
	}), nil
}

// top is the highest tweet that the viewer reaches going up from one.
func (t *Threads) top(ctx context.Context, viewer *access.Viewer, from *access.Tweet) (*access.Tweet, error) {
	if from.ParentSeq == 0 {
		return from, nil
	}
	_, above, err := t.lineage(ctx, viewer, []int64{from.ParentSeq})
	for _, tweet := range slices.Backward(above) {
		if tweet == nil {
			break
		}
		from = tweet
	}
	return from, err
}

// lineage lists the tweets from the root down to the last of these that exists, with nil for each that is hidden.
// They must all be on one line.
func (t *Threads) lineage(
	ctx context.Context, viewer *access.Viewer, seqs []int64,
) (places []timeline.Place, tweets []*access.Tweet, err error) {
	var row timeline.Place
	var line []int64
	query := fmt.Sprintf(`WITH RECURSIVE above (seq, made, parent) AS (
		SELECT id, create_time, parent_id FROM tweets WHERE id IN %s
		UNION SELECT id, create_time, parent_id FROM above JOIN tweets ON id = parent
	) SELECT seq, made FROM above ORDER BY seq`, database.Tuple(seqs...))
	err = database.EachRow(ctx, t.DB.Client, query, []any{&row.Seq, &row.Time}, func() {
		places, line = append(places, row), append(line, row.Seq)
	})
	if err != nil {
		return nil, nil, err
	}
	tweets, err = t.Door.InThread(ctx, viewer, line)
	return places, tweets, err
}

// resume gives the steps that follow a cursor, whose tweets may since have been hidden or removed.
func (t *Threads) resume(
	ctx context.Context, viewer *access.Viewer, top *access.Tweet, cursor []int64,
) ([]step, error) {
	var path []timeline.Place
	var seqs []int64
	for level := range slices.Chunk(cursor, 2) {
		path, seqs = append(path, timeline.Place{Time: level[0], Seq: level[1]}), append(seqs, level[1])
	}
	places, tweets, err := t.lineage(ctx, viewer, seqs)
	if err != nil {
		return nil, err
	}
	start := slices.Index(places, timeline.PlaceOf(top))
	if start < 0 {
		return nil, fault.BadInput("after", "the conversation has changed too much to go on from here; start again")
	}
	// The line ends above the first tweet that was removed. Those below it still exist, but are detached.
	for level := start; level+1 < len(places); level++ {
		if at := slices.Index(path, places[level]); at > 0 && path[at-1] != places[level+1] {
			places, tweets = places[:level+1], tweets[:level+1]
		}
	}
	// The first of the cursor's tweets that was removed still marks the place among its parent's replies.
	if last := slices.Index(path, places[len(places)-1]); last > 0 {
		places = append(places, path[last-1])
	}
	var steps []step
	var parent *node
	for level := start; level < len(tweets) && tweets[level] != nil; level++ {
		parent = &node{tweet: tweets[level], parent: parent}
		next := step{repliesOf: parent, after: beginning}
		if level+1 < len(places) {
			next.after = places[level+1]
		}
		steps = append(steps, next)
	}
	slices.Reverse(steps)
	return steps, nil
}
