package storybook

import (
	"context"
	"fmt"
	"math"

	"github.com/pharos-server/pharos/ent/bowl"
	"github.com/pharos-server/pharos/internal/access"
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

// proposer lists the bowls with one value in a column. A place holds the log position at which paging began, and
// pushes are counted as they stood then, so that no bowl moves past the cursor.
func (b *Bowls) proposer(column string, id int64, order Order) func(context.Context, []int64, int) ([]access.Candidate, error) {
	return func(ctx context.Context, after []int64, want int) (found []access.Candidate, err error) {
		if after == nil {
			after = []int64{b.log.Now().Position, math.MaxInt64, 0, 0}
		}
		position, pushes := after[0], "0"
		if order == ByPushes {
			pushes = fmt.Sprintf("(SELECT COUNT(*) FROM pushes WHERE bowl_id = b.id AND begin_position <= %d "+
				"AND (end_position = 0 OR end_position > %[1]d))", position)
		}
		query := fmt.Sprintf("SELECT * FROM (SELECT %s AS backers, create_time, id FROM bowls b WHERE %s = %d) AS counted "+
			"WHERE (backers, create_time, id) < %s ORDER BY backers DESC, create_time DESC, id DESC LIMIT %d",
			pushes, column, id, database.Tuple(after[1:]...), want)
		var backers, created, seq int64
		err = database.EachRow(ctx, b.db.Client, query, []any{&backers, &created, &seq}, func() {
			found = append(found, access.Candidate{Seq: seq, Place: []int64{position, backers, created, seq}})
		})
		return found, err
	}
}
