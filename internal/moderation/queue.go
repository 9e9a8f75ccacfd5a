package moderation

import (
	"context"
	"encoding/json"
	"fmt"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/report"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// Status is a value of ReportStatus.
type Status string

// The statuses.
const (
	Open      Status = "OPEN"
	Dismissed Status = "DISMISSED"
	Upheld    Status = "UPHELD"
)

// Report is for administrators alone.
type Report struct {
	Complaint
	ID, ReporterID, SubjectID int64
	// Snapshot is nil in a report of a user.
	Snapshot   *Snapshot
	Status     Status
	CreateTime int64
}

// Reports pages those with one status: open ones in the order in which they came, and closed ones the latest first.
func (m *Moderation) Reports(
	ctx context.Context, viewer *access.Viewer, status Status, request paging.Request,
) (*paging.Page[*Report], error) {
	if err := m.Accounts.RequireAdmin(ctx, viewer, "read reports"); err != nil {
		return nil, err
	}
	list, err := m.Cursors.List(fmt.Sprint("reports ", status), request)
	if err != nil {
		return nil, err
	}
	order, beyond := sql.OrderDesc(), report.IDLT
	if status == Open {
		order, beyond = sql.OrderAsc(), report.IDGT
	}
	query := m.DB.Client.Report.Query().Where(report.Status(string(status)))
	if list.After != nil {
		query.Where(beyond(list.AfterID()))
	}
	rows, err := query.Order(report.ByID(order)).Limit(list.Limit + 1).Modify(database.ByIndex("report_status")).All(ctx)
	if err != nil {
		return nil, err
	}
	reports := make([]*Report, len(rows))
	for i, row := range rows {
		if reports[i], err = reportOf(row); err != nil {
			return nil, err
		}
	}
	return paging.Cut(list, reports, func(last *Report) []int64 { return []int64{last.ID} }), nil
}

// Report gives the one with this id, or nil.
func (m *Moderation) Report(ctx context.Context, viewer *access.Viewer, id int64) (*Report, error) {
	if err := m.Accounts.RequireAdmin(ctx, viewer, "read reports"); err != nil {
		return nil, err
	}
	row, err := m.DB.Client.Report.Get(ctx, id)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return reportOf(row)
}

func findReport(ctx context.Context, db *ent.Client, id int64) (*Report, error) {
	row, err := db.Report.Get(ctx, id)
	if ent.IsNotFound(err) {
		return nil, fault.NotFound("id", "id: no report with this id was found; a report's id is a number, not its tweet's")
	} else if err != nil {
		return nil, err
	}
	return reportOf(row)
}

func reportOf(row *ent.Report) (*Report, error) {
	found := &Report{
		ID: row.ID, ReporterID: row.ReporterID, SubjectID: row.SubjectID, Status: Status(row.Status), CreateTime: row.CreateTime,
		Complaint: Complaint{Category: Category(row.Category), Comment: row.Comment},
	}
	if row.Snapshot == "" {
		return found, nil
	}
	return found, json.Unmarshal([]byte(row.Snapshot), &found.Snapshot)
}
