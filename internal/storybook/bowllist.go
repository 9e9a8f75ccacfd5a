package storybook

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/pharos-server/pharos/ent/bowl"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// Order is a value of BowlOrder.
type Order string

// ByPushes is the order that is not by time alone.
const ByPushes Order = "PUSHES"

// Role is a value of BowlRole.
type Role string

// Given is the role of a bowl's author.
const Given Role = "GIVEN"

// ForFootprint pages the bowls of one footprint that the viewer may see.
func (b *Bowls) ForFootprint(
	ctx context.Context, viewer *access.Viewer, footprint *access.Tweet, order Order, request paging.Request,
) (*page, error) {
	source := access.Source{Propose: b.proposer(bowl.FieldFootprintID, footprint.Seq, order), Admit: b.door.BySeq}
	if footprint.Footprint == nil { // so that a page of other tweets costs no statement for each
		source.Propose = func(context.Context, []int64, int) ([]access.Candidate, error) { return nil, nil }
	}
	return b.page(ctx, viewer, fmt.Sprint(footprint.ID, order), source, request)
}

// ForPerson pages the bowls that someone wrote or got, and that the viewer may see.
func (b *Bowls) ForPerson(
	ctx context.Context, viewer *access.Viewer, userID int64, role Role, order Order, request paging.Request,
) (*page, error) {
	source := access.Source{Propose: b.proposer(bowl.FieldRecipientID, userID, order), Admit: b.admitWithFootprint}
	if role == Given {
		source = access.Source{Propose: b.proposer(bowl.FieldAuthorID, userID, order), Admit: b.door.BySeq}
	}
	return b.page(ctx, viewer, fmt.Sprint(userID, role, order), source, request)
}

func (b *Bowls) page(
	ctx context.Context, viewer *access.Viewer, scope string, source access.Source, request paging.Request,
) (*page, error) {
	list, err := b.cursors.List("bowls "+scope, request)
	if err != nil {
		return nil, err
	}
	return source.Page(ctx, viewer, list)
}

// admitWithFootprint leaves out bowls whose footprint is hidden: listing one under a person would say who wrote that.
func (b *Bowls) admitWithFootprint(ctx context.Context, viewer *access.Viewer, seqs []int64) ([]*access.Tweet, error) {
	bowls, err := b.door.BySeq(ctx, viewer, seqs)
	if err != nil {
		return nil, err
	}
	parents := make([]int64, len(bowls))
	for i, found := range bowls {
		if found != nil {
			parents[i] = found.ParentSeq
		}
	}
	footprints, err := b.door.BySeq(ctx, viewer, parents)
	for i, footprint := range footprints {
		if footprint == nil {
			bowls[i] = nil
		}
	}
	return bowls, err
}

// proposer lists the bowls with one value in a column. A place starts with the log position at which paging began and ends
// with the hour. Pushes are counted as they stood then, so that no bowl moves past the cursor.
func (b *Bowls) proposer(column string, id int64, order Order) func(context.Context, []int64, int) ([]access.Candidate, error) {
	return func(ctx context.Context, after []int64, want int) (found []access.Candidate, err error) {
		if after == nil {
			after = []int64{b.log.Now().Position, math.MaxInt64, math.MaxInt64, math.MaxInt64, time.Now().Truncate(time.Hour).Unix()}
		}
		query := fmt.Sprintf("SELECT 0, create_time, id FROM bowls WHERE %s = %d AND %s ORDER BY create_time DESC, id DESC LIMIT %d",
			column, id, olderThan(after), want)
		if order == ByPushes {
			if time.Since(time.Unix(after[4], 0)) > endedPushLifetime {
				return nil, fault.BadInput("after", "this list is more than a day old; start it again without after")
			}
			query = byPushes(column, id, after, want)
		}
		var backers, created, seq int64
		err = database.EachRow(ctx, b.db.Client, query, []any{&backers, &created, &seq}, func() {
			found = append(found, access.Candidate{Seq: seq, Place: []int64{after[0], backers, created, seq, after[4]}})
		})
		return found, err
	}
}

func olderThan(place []int64) string {
	return fmt.Sprintf("create_time <= %d AND (create_time < %[1]d OR id < %d)", place[2], place[3])
}

// byPushes reads an index in order for the bowls that have not moved since paging began, and counts afresh only those
// that have. Adding zero to the column has those found by when they moved.
func byPushes(column string, id int64, after []int64, want int) string {
	order := fmt.Sprint(" ORDER BY backers DESC, create_time DESC, id DESC LIMIT ", want)
	unmoved := func(condition string) string {
		return fmt.Sprintf("SELECT * FROM (SELECT backers, create_time, id FROM bowls "+
			"WHERE %s = %d AND moved_position + 0 <= %d AND %s%s) AS unmoved", column, id, after[0], condition, order)
	}
	moved := fmt.Sprintf("SELECT * FROM (SELECT (SELECT COUNT(*) FROM pushes WHERE bowl_id = b.id AND begin_position <= %d "+
		"AND (end_position = 0 OR end_position > %[1]d)) AS backers, create_time, id FROM bowls b "+
		"WHERE moved_position > %[1]d AND %s + 0 = %d) AS moved WHERE (backers, create_time, id) < %s",
		after[0], column, id, database.Tuple(after[1:4]...))
	return unmoved(fmt.Sprintf("backers = %d AND %s", after[1], olderThan(after))) +
		" UNION ALL " + unmoved(fmt.Sprint("backers < ", after[1])) + " UNION ALL " + moved + order
}
