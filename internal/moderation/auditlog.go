package moderation

import (
	"context"
	"fmt"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/auditentry"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// AuditEntry is an act as the log holds it.
type AuditEntry struct {
	ID, ActorID, SubjectID int64
	Action                 audit.Action
	TweetID                *uuid.UUID
	ReportID, GroupID      *int64
	Reason                 *string
	CreateTime             int64
}

// AuditLog pages administrators' acts, the latest first: all, or unless subjectID is zero, those that concern one user.
func (m *Moderation) AuditLog(
	ctx context.Context, viewer *access.Viewer, subjectID int64, request paging.Request,
) (*paging.Page[*AuditEntry], error) {
	if err := m.Accounts.RequireAdmin(ctx, viewer, "read the audit log"); err != nil {
		return nil, err
	}
	list, err := m.Cursors.List(fmt.Sprint("audit log ", subjectID), request)
	if err != nil {
		return nil, err
	}
	query := m.DB.Client.AuditEntry.Query()
	if subjectID != 0 {
		query.Where(auditentry.SubjectID(subjectID)).Modify(database.ByIndex("auditentry_subject_id"))
	}
	if list.After != nil {
		query.Where(auditentry.IDLT(list.AfterID()))
	}
	rows, err := query.Order(auditentry.ByID(sql.OrderDesc())).Limit(list.Limit + 1).All(ctx)
	if err != nil {
		return nil, err
	}
	entries := make([]*AuditEntry, len(rows))
	for i, row := range rows {
		entries[i] = &AuditEntry{
			ID: row.ID, ActorID: row.ActorID, SubjectID: row.SubjectID, Action: audit.Action(row.Action),
			TweetID: row.TweetUUID, ReportID: row.ReportID, GroupID: row.GroupID, Reason: row.Reason, CreateTime: row.CreateTime,
		}
	}
	return paging.Cut(list, entries, func(last *AuditEntry) []int64 { return []int64{last.ID} }), nil
}
