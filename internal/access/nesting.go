package access

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// blockBits puts groups with neighbouring ids into one cached value, so that a member of thousands reads few.
const blockBits = 8

func blockOf(groupID int64) int64 { return groupID >> blockBits }

// nesting is one group directly inside another.
type nesting struct {
	_                struct{} `cbor:",toarray"`
	Subgroup, Holder int64
}

// loadNestings gives each block's nestings in the order of their subgroups.
func loadNestings(ctx context.Context, db *ent.Client, blocks []int64) (map[int64][]nesting, error) {
	found := map[int64][]nesting{}
	for chunk := range slices.Chunk(blocks, database.MaxTerms) {
		ranges := make([]string, len(chunk))
		for i, block := range chunk {
			ranges[i] = fmt.Sprintf("subgroup_id BETWEEN %d AND %d", block<<blockBits, block<<blockBits|(1<<blockBits-1))
		}
		var row nesting
		query := "SELECT subgroup_id, holder_id FROM nestings WHERE " + strings.Join(ranges, " OR ") + " ORDER BY 1"
		err := database.EachRow(ctx, db, query, []any{&row.Subgroup, &row.Holder}, func() {
			found[blockOf(row.Subgroup)] = append(found[blockOf(row.Subgroup)], row)
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// holdersOf gives the groups that directly hold any of a sorted set.
func (f *Facts) holdersOf(ctx context.Context, at cache.Snapshot, groups []int64) (holders []int64, _ error) {
	var blocks []int64
	for i, id := range groups {
		if i == 0 || blockOf(id) != blockOf(groups[i-1]) {
			blocks = append(blocks, blockOf(id))
		}
	}
	loaded, err := f.nestings.GetAll(ctx, at, blocks)
	if err != nil {
		return nil, err
	}
	for _, id := range groups {
		if blockOf(id) != blocks[0] {
			blocks, loaded = blocks[1:], loaded[1:]
		}
		block := loaded[0]
		n, _ := slices.BinarySearchFunc(block, id, func(n nesting, id int64) int { return cmp.Compare(n.Subgroup, id) })
		for ; n < len(block) && block[n].Subgroup == id; n++ {
			holders = append(holders, block[n].Holder)
		}
	}
	return holders, nil
}

// withHolders adds to a sorted set of groups every group that holds one of them, to any depth.
func (f *Facts) withHolders(ctx context.Context, at cache.Snapshot, groups []int64) ([]int64, error) {
	if db := at.Direct(); db != nil && len(groups) > 0 {
		return WalkNestings(ctx, db, groups, Up) // one query, where the loop below would make one for each level
	}
	var above []int64
	seen := map[int64]bool{}
	for level := groups; len(level) > 0; {
		holders, err := f.holdersOf(ctx, at, level)
		if err != nil {
			return nil, err
		}
		start := len(above)
		for _, holder := range holders {
			if !seen[holder] && !idset.Has(groups, holder) {
				seen[holder] = true
				above = append(above, holder)
			}
		}
		level = above[start:]
		slices.Sort(level)
	}
	if len(above) == 0 {
		return groups, nil
	}
	all := slices.Concat(groups, above)
	slices.Sort(all)
	return all, nil
}

// Direction is a way of following nestings: the column to leave by, and the one to arrive at.
type Direction [2]string

// Up leads to the groups that hold a group, and Down to those that it holds.
var (
	Up   = Direction{"subgroup_id", "holder_id"}
	Down = Direction{"holder_id", "subgroup_id"}
)

// WalkNestings lists, in ascending order, these groups and all that are reached from them, to any depth.
func WalkNestings(ctx context.Context, db *ent.Client, groups []int64, way Direction) ([]int64, error) {
	return database.IDs(ctx, db, fmt.Sprintf("WITH RECURSIVE reached (id) AS (SELECT id FROM `groups` WHERE id IN %s "+
		"UNION SELECT %s FROM nestings JOIN reached ON %s = reached.id) SELECT id FROM reached ORDER BY id",
		database.Tuple(groups...), way[1], way[0]))
}
