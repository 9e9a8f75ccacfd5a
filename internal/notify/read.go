package notify

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/readmark"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

var marksKind = changelog.NewKind("read notifications")

// readMark is the places that a person has read: all up to one, and a sorted set of later ones. It is kept apart from
// the lines, so that marking them all is one row, and announcements need none.
type readMark struct {
	UpTo  int64
	Later []int64
}

func (m readMark) covers(place int64) bool { return place <= m.UpTo || idset.Has(m.Later, place) }

// MarkRead marks those of the viewer's notifications that have these ids, and gives them.
func (n *Notifications) MarkRead(ctx context.Context, viewer *access.Viewer, ids []string) ([]*Notification, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	if len(ids) > paging.MaxLimit {
		return nil, fault.BadInput("ids", "ids has %d entries; the limit is %d", len(ids), paging.MaxLimit)
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	isNamed := func(l *line) bool { return slices.Contains(ids, l.ID) }
	found, err := n.find(ctx, viewer, search{below: top, wants: isNamed, limit: len(ids)})
	if len(found) == 0 || err != nil {
		return nil, err
	}
	err = n.mark(ctx, viewer, func(ctx context.Context, tx *changelog.Tx, mark *readMark) (err error) {
		for _, read := range found {
			mark.Later = append(mark.Later, read.line.Place)
		}
		// Lines that have since grown or been pruned drop out, which keeps the set no longer than the inbox.
		mark.Later, err = database.IDs(ctx, tx.Client, fmt.Sprintf(
			"SELECT id FROM notifications WHERE id > %d AND id IN %s ORDER BY 1", mark.UpTo, database.Tuple(mark.Later...)))
		return err
	})
	if err != nil {
		return nil, err
	}
	return found, n.present(ctx, viewer, found)
}

// MarkAllRead marks every notification that the viewer has so far.
func (n *Notifications) MarkAllRead(ctx context.Context, viewer *access.Viewer) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	return n.mark(ctx, viewer, func(ctx context.Context, tx *changelog.Tx, mark *readMark) error {
		mark.Later = nil
		return database.EachRow(ctx, tx.Client, "SELECT COALESCE(MAX(id), 0) FROM notifications", []any{&mark.UpTo}, func() {})
	})
}

func (n *Notifications) mark(
	ctx context.Context, viewer *access.Viewer, change func(context.Context, *changelog.Tx, *readMark) error,
) error {
	return n.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		marks, err := loadMarks(ctx, tx.Client, []int64{viewer.ID})
		if err != nil {
			return err
		}
		mark, isStored := marks[viewer.ID]
		if err := change(ctx, tx, &mark); err != nil {
			return err
		}
		tx.Touch(marksKind.Of(viewer.ID))
		if isStored {
			return tx.ReadMark.Update().Where(readmark.ID(viewer.ID)).SetUpTo(mark.UpTo).SetLater(mark.Later).Exec(ctx)
		}
		return tx.ReadMark.Create().SetID(viewer.ID).SetUpTo(mark.UpTo).SetLater(mark.Later).Exec(ctx)
	})
}

func loadMarks(ctx context.Context, db *ent.Client, userIDs []int64) (map[int64]readMark, error) {
	rows, err := db.ReadMark.Query().Where(readmark.IDIn(userIDs...)).All(ctx)
	marks := make(map[int64]readMark, len(rows))
	for _, row := range rows {
		marks[row.ID] = readMark{UpTo: row.UpTo, Later: row.Later}
	}
	return marks, err
}
