package media

import (
	"context"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/image"
	"github.com/pharos-server/pharos/ent/reportedimage"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Hold shows images to administrators, and keeps them from the sweep, on behalf of a report. To everyone else they are
// discarded as usual.
func Hold(ctx context.Context, tx *changelog.Tx, reportID int64, images []*Image) error {
	return tx.ReportedImage.MapCreateBulk(images, func(create *ent.ReportedImageCreate, i int) {
		create.SetReportID(reportID).SetImageID(images[i].ID)
	}).Exec(ctx)
}

// LetGo ends these reports' holds.
func LetGo(ctx context.Context, tx *changelog.Tx, reportIDs []int64) error {
	_, err := tx.ReportedImage.Delete().Where(reportedimage.ReportIDIn(reportIDs...)).Exec(ctx)
	return err
}

// held matches the images that some report holds.
func held(images *sql.Selector) {
	holds := sql.Table(reportedimage.Table)
	images.Where(sql.Exists(sql.Select(holds.C(reportedimage.FieldID)).From(holds).
		Where(sql.ColumnsEQ(holds.C(reportedimage.FieldImageID), images.C(image.FieldID)))))
}

// reported gives an administrator an image that a report holds. So few ask that it needs no cache.
func (m *Images) reported(ctx context.Context, viewer *access.Viewer, id uuid.UUID) (*record, error) {
	if admin, err := m.accounts.IsAdmin(ctx, viewer); err != nil {
		return nil, err
	} else if !admin {
		return nil, errNoImage
	}
	row, err := m.db.Client.Image.Query().Where(image.ID(id), held).Only(ctx)
	if ent.IsNotFound(err) {
		return nil, errNoImage
	} else if err != nil {
		return nil, err
	}
	return recordOf(row), nil
}
