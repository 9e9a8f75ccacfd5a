package moderation

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/ent/report"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	maxCommentLength = 1000
	reportsPerDay    = 50
	daySeconds       = 24 * 3600
)

// Category is a value of ReportCategory.
type Category string

// Complaint is what a reporter says.
type Complaint struct {
	Category Category
	Comment  *string
}

// target is a user, or a tweet of theirs.
type target struct {
	subjectID int64
	// tweetID is uuid.Nil for the user.
	tweetID uuid.UUID
}

// ReportTweet reports a tweet as it now stands. The viewer must be able to see it, but for a block of their own.
func (m *Moderation) ReportTweet(ctx context.Context, viewer *access.Viewer, id uuid.UUID, complaint Complaint) error {
	viewer = viewer.PastOwnBlocks()
	seen, err := m.Door.Require(ctx, viewer, id)
	if err != nil {
		return err
	}
	snapshot, err := m.snapshotOf(ctx, viewer, seen)
	if err != nil {
		return err
	}
	return m.file(ctx, viewer, target{seen.AuthorID, id}, snapshot, complaint)
}

// ReportUser reports a user.
func (m *Moderation) ReportUser(ctx context.Context, viewer *access.Viewer, id int64, complaint Complaint) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	return m.file(ctx, viewer, target{subjectID: id}, nil, complaint)
}

func (m *Moderation) file(
	ctx context.Context, viewer *access.Viewer, about target, snapshot *Snapshot, complaint Complaint,
) error {
	encoded, err := snapshot.encode()
	if err != nil {
		return err
	}
	comment, err := text.OptionalBody("comment", complaint.Comment, maxCommentLength)
	if err != nil {
		return err
	}
	if about.subjectID == viewer.ID && about.tweetID == uuid.Nil {
		return fault.BadInput("id", "nobody can report themselves")
	} else if about.subjectID == viewer.ID {
		return fault.BadInput("id", "this tweet is your own; edit or remove it instead")
	}
	return m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if err := m.Accounts.Require(ctx, tx, "id", []int64{about.subjectID}); err != nil {
			return err
		}
		repeat, err := tx.Report.Query().Where(about.open(), report.ReporterID(viewer.ID), report.Snapshot(encoded)).IDs(ctx)
		if err != nil {
			return err
		}
		if len(repeat) > 0 {
			return tx.Report.UpdateOneID(repeat[0]).SetCategory(string(complaint.Category)).SetNillableComment(comment).Exec(ctx)
		}
		if err := m.requireAllowance(ctx, tx, viewer.ID); err != nil {
			return err
		}
		filed, err := tx.Report.Create().SetReporterID(viewer.ID).SetSubjectID(about.subjectID).SetTweetUUID(about.tweetID).
			SetSnapshot(encoded).SetCategory(string(complaint.Category)).SetNillableComment(comment).
			SetCreateTime(tx.Now).SetStatus(string(Open)).Save(ctx)
		if snapshot == nil || err != nil {
			return err
		}
		return media.Hold(ctx, tx, filed.ID, snapshot.Images)
	})
}

func (m *Moderation) requireAllowance(ctx context.Context, tx *changelog.Tx, reporterID int64) error {
	if !m.IsThrottled {
		return nil
	}
	var times []int64
	err := tx.Report.Query().Where(report.ReporterID(reporterID), report.CreateTimeGT(tx.Now-daySeconds)).
		Order(report.ByCreateTime()).Select(report.FieldCreateTime).Scan(ctx, &times)
	if len(times) < reportsPerDay || err != nil {
		return err
	}
	wait := time.Duration(times[0]+daySeconds-tx.Now) * time.Second
	return fault.RateLimited(wait, "a person makes at most %d reports a day", reportsPerDay)
}

// open matches the target's reports that are waiting.
func (t target) open() predicate.Report {
	return report.And(report.SubjectID(t.subjectID), report.TweetUUID(t.tweetID), report.Status(string(Open)))
}
