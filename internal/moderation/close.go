package moderation

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/ent/report"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	// closedPerWrite is small, since each reporter's notice takes statements of its own.
	closedPerWrite = 100

	finishUpholding outbox.Kind[verdict] = "uphold the remaining reports"
)

var outcomes = map[Status]string{Upheld: account.ReportUpheld, Dismissed: account.ReportDismissed}

// verdict upholds the reports of a user or a tweet up to an id, since later ones are new complaints.
type verdict struct {
	SubjectID int64
	TweetID   uuid.UUID
	LastID    int64
}

// HandleJobs has the worker close the reports that were too many for an act's own write.
func (m *Moderation) HandleJobs(worker *outbox.Worker) { finishUpholding.Handle(worker, m.upholdSome) }

// uphold closes all the target's open reports, since one act answers them all.
func (m *Moderation) uphold(ctx context.Context, tx *changelog.Tx, about target) error {
	next, err := database.NextID(ctx, tx.Client, report.Table)
	if err != nil {
		return err
	}
	return m.upholdSome(ctx, tx, verdict{about.subjectID, about.tweetID, next - 1})
}

func (m *Moderation) upholdSome(ctx context.Context, tx *changelog.Tx, v verdict) error {
	closed, err := m.closeSome(ctx, tx, Upheld, report.And(target{v.SubjectID, v.TweetID}.open(), report.IDLTE(v.LastID)))
	if closed < closedPerWrite || err != nil {
		return err
	}
	return finishUpholding.Add(ctx, tx, v)
}

// closeSome closes up to closedPerWrite reports, which have one subject, and tells their reporters.
func (m *Moderation) closeSome(ctx context.Context, tx *changelog.Tx, status Status, which predicate.Report) (int, error) {
	rows, err := tx.Report.Query().Where(which).Order(report.ByID()).Limit(closedPerWrite).
		Select(report.FieldReporterID, report.FieldSubjectID, report.FieldComment).All(ctx)
	if len(rows) == 0 || err != nil {
		return 0, err
	}
	subjectID := rows[0].SubjectID
	ids, people := make([]int64, len(rows)), []int64{subjectID}
	for i, row := range rows {
		ids[i], people = row.ID, append(people, row.ReporterID)
	}
	deleted, err := tx.User.Query().Where(user.IDIn(people...), user.Deleted(true)).Order(user.ByID()).IDs(ctx)
	if err != nil {
		return 0, err
	}
	for _, row := range rows {
		if idset.Has(deleted, row.ReporterID) {
			continue
		}
		notice := account.Notice{UserID: row.ReporterID, Kind: outcomes[status], Text: text.OrEmpty(row.Comment), ReportedID: subjectID}
		if err := m.Accounts.TellOf(ctx, tx, notice); err != nil {
			return 0, err
		}
	}
	if !idset.Has(deleted, subjectID) {
		return len(ids), tx.Report.Update().Where(report.IDIn(ids...)).SetStatus(string(status)).Exec(ctx)
	}
	// These had outlived the account only to be decided.
	if status == Upheld {
		if err := account.HoldAfterSanction(ctx, tx, subjectID); err != nil {
			return 0, err
		}
	}
	return len(ids), deleteReports(ctx, tx, ids)
}

func deleteReports(ctx context.Context, tx *changelog.Tx, ids []int64) error {
	if err := media.LetGo(ctx, tx, ids); err != nil {
		return err
	}
	_, err := tx.Report.Delete().Where(report.IDIn(ids...)).Exec(ctx)
	return err
}
