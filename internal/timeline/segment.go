package timeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	// Other nodes reload a head after every new tweet in its list, so it is little more than the longest page.
	headLength = 112
	// Authors are many, and a feed takes only a tweet or two from each. This goes for all their segments.
	authorLength  = 32
	segmentLength = 256
)

// segment names the unit that is cached: the first entries of a list that are below a place. They end with Oldest
// if the list has no more.
type segment struct {
	list  list
	below Place
	// past says that below was already behind the log's clock, so that no new tweet can land in the segment.
	past bool
}

func (s segment) length() int {
	if s.below == top {
		return min(headLength, s.list.segmentLength())
	}
	return s.list.segmentLength()
}

func (l list) segmentLength() int {
	if l.kind() == authorKind {
		return authorLength
	}
	return segmentLength
}

// extent is how far a segment goes.
type extent struct {
	// floor is its last entry, or Oldest if the list has no more.
	floor Place
	// reach is about how many seconds the next would span. Zero is too few to tell.
	reach int64
}

func (l list) extentOf(entries []Place) extent {
	e, older := extent{floor: entries[len(entries)-1]}, entries[len(entries)/2:]
	if e.floor != Oldest && older[0].Time != linkTime {
		e.reach = (older[0].Time - e.floor.Time) * int64(l.segmentLength()) / int64(len(older))
	}
	return e
}

func (s segment) topic() changelog.Topic {
	if s.past {
		return pastChange.Of(int64(s.list))
	}
	return anyChange.Of(int64(s.list))
}

func newSegments(c *cache.Cache) *cache.Table[segment, []Place] {
	return cache.NewTable(c, cache.Spec[segment, []Place]{
		Name: "timeline", Percent: 15, Advisory: true, Remote: sortedSets{},
		Topic: segment.topic, Load: loadSegments,
		Size: func(entries []Place) int { return 16 * cap(entries) },
	})
}

func loadSegments(ctx context.Context, db *ent.Client, segments []segment) (map[segment][]Place, error) {
	loaded := make(map[segment][]Place, len(segments))
	for chunk := range slices.Chunk(segments, database.MaxTerms) {
		var ranges []string
		for n, s := range chunk {
			ranges = append(ranges, s.ranges(n)...)
		}
		found := make([][]Place, len(chunk))
		var n int
		var entry Place
		err := database.EachRow(ctx, db, strings.Join(ranges, " UNION ALL "), []any{&n, &entry.Time, &entry.Seq}, func() {
			found[n] = append(found[n], entry)
		})
		if err != nil {
			return nil, err
		}
		for n, entries := range found {
			slices.SortFunc(entries, newestFirst)
			entries = append(entries, Oldest)
			loaded[chunk[n]] = slices.Clone(entries[:min(len(entries), chunk[n].length())])
		}
	}
	return loaded, nil
}

// ranges are index scans that cover the segment, each row labelled n. The rest of the starting second is a scan of
// its own, because neither database seeks on both columns for the same form of condition.
func (s segment) ranges(n int) []string {
	table, id, inList := s.list.rows()
	scan := func(condition, order string) string {
		return fmt.Sprintf("SELECT * FROM (SELECT %d AS n, create_time, %s FROM %s WHERE %s AND %s "+
			"ORDER BY %s%[2]s DESC LIMIT %[7]d) AS scanned", n, id, table, inList, condition, order, s.length())
	}
	ranges := []string{scan(fmt.Sprintf("create_time < %d", s.below.Time), "create_time DESC, ")}
	if s.below.Seq > 0 {
		ranges = append(ranges, scan(fmt.Sprintf("create_time = %d AND %s < %d", s.below.Time, id, s.below.Seq), ""))
	}
	return ranges
}
