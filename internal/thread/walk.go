package thread

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/timeline"
)

// beginning is before every reply.
var beginning = timeline.Place{Time: math.MinInt64 / 2}

type node struct {
	tweet  *access.Tweet
	parent *node
}

// step is a part of the reading order: either one tweet, or the replies to one that come after a place.
type step struct {
	show      *node
	repliesOf *node
	after     timeline.Place
	// stride is the fewest replies to read. It doubles, so that a run of hidden ones takes few rounds.
	stride int
}

func visit(n *node) []step { return []step{{show: n}, {repliesOf: n, after: beginning}} }

// walk gives the first count tweets of the steps. Each round opens all the steps that could matter at once, so the
// number of queries follows the depth of the page and not its length.
func (t *Threads) walk(ctx context.Context, viewer *access.Viewer, steps []step, count int) (nodes []*node, err error) {
	for {
		for ; len(nodes) < count && len(steps) > 0 && steps[0].show != nil; steps = steps[1:] {
			nodes = append(nodes, steps[0].show)
		}
		if len(nodes) == count || len(steps) == 0 {
			return nodes, nil
		}
		if steps, err = t.open(ctx, viewer, steps, count-len(nodes)); err != nil {
			return nil, err
		}
	}
}

// open replaces each step of replies that comes before the wanted number of tweets with the next of those replies.
func (t *Threads) open(ctx context.Context, viewer *access.Viewer, steps []step, wanted int) ([]step, error) {
	var scans []string
	limits := map[int]int{}
	for i := 0; i < len(steps) && wanted > 0 && len(scans) < database.MaxTerms; i++ {
		if s := steps[i]; s.show != nil {
			wanted--
		} else {
			limits[i] = max(wanted, s.stride)
			scans = append(scans, fmt.Sprintf("SELECT * FROM (SELECT %d AS n, create_time, id FROM tweets "+
				"WHERE parent_id = %d AND create_time >= %d AND (create_time > %[3]d OR id > %[4]d) "+
				"ORDER BY create_time, id LIMIT %[5]d) AS scanned", i, s.repliesOf.tweet.Seq, s.after.Time, s.after.Seq, limits[i]))
		}
	}
	replies := map[int][]timeline.Place{}
	var seqs []int64
	var n int
	var row timeline.Place
	query := strings.Join(scans, " UNION ALL ") + " ORDER BY n, create_time, id"
	err := database.EachRow(ctx, t.DB.Client, query, []any{&n, &row.Time, &row.Seq}, func() {
		replies[n], seqs = append(replies[n], row), append(seqs, row.Seq)
	})
	if err != nil {
		return nil, err
	}
	tweets, err := t.Door.InThread(ctx, viewer, seqs)
	if err != nil {
		return nil, err
	}

	opened := make([]step, 0, len(steps)+2*len(tweets))
	for i, s := range steps {
		limit, scanned := limits[i]
		found := replies[i]
		for _, tweet := range tweets[:len(found)] {
			if tweet != nil {
				opened = append(opened, visit(&node{tweet: tweet, parent: s.repliesOf})...)
			}
		}
		tweets = tweets[len(found):]
		if !scanned {
			opened = append(opened, s)
		} else if len(found) == limit {
			opened = append(opened, step{repliesOf: s.repliesOf, after: found[limit-1], stride: min(2*limit, database.ChunkSize)})
		}
	}
	return opened, nil
}
