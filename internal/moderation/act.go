package moderation

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/report"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/text"
)

// errRepeated undoes an act that has been done already, which then succeeds without being logged or told again.
var errRepeated = errors.New("the report has this status already")

// requireOpen refuses to move a report to a status, unless it is waiting.
func (r *Report) requireOpen(next Status) error {
	switch r.Status {
	case Open:
		return nil
	case next:
		return errRepeated
	default:
		return fault.Conflict("id", "this report is closed already, as %s", r.Status)
	}
}

// closedAs gives a report after an act on it, which may have deleted it.
func (r *Report) closedAs(status Status, outcome error) (*Report, error) {
	if outcome != nil && !errors.Is(outcome, errRepeated) {
		return nil, outcome
	}
	r.Status = status
	return r, nil
}

// closeOne closes a report, unless it has been closed since it was read.
func (m *Moderation) closeOne(ctx context.Context, tx *changelog.Tx, id int64, status Status) error {
	standing, err := findReport(ctx, tx.Client, id)
	if err != nil {
		return err
	}
	if err := standing.requireOpen(status); err != nil {
		return err
	}
	_, err = m.closeSome(ctx, tx, status, report.ID(id))
	return err
}

// Dismiss closes a report with no sanction.
func (m *Moderation) Dismiss(ctx context.Context, viewer *access.Viewer, id int64, reason *string) (*Report, error) {
	if err := m.Accounts.RequireAdmin(ctx, viewer, "dismiss a report"); err != nil {
		return nil, err
	}
	reason, err := text.OptionalBody("reason", reason, maxReasonLength)
	if err != nil {
		return nil, err
	}
	found, err := findReport(ctx, m.DB.Client, id)
	if err != nil {
		return nil, err
	}
	return found.closedAs(Dismissed, m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if err := m.closeOne(ctx, tx, id, Dismissed); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Act{
			Action: audit.ReportDismissed, ActorID: viewer.ID, SubjectID: found.SubjectID, ReportID: id, Reason: reason,
		})
	}))
}

// RemoveReported removes the tweet of an open report, whether or not the viewer may see it.
func (m *Moderation) RemoveReported(ctx context.Context, viewer *access.Viewer, id int64, typed string) (*Report, error) {
	reason, err := m.sanction(ctx, viewer, "remove a reported tweet", typed)
	if err != nil {
		return nil, err
	}
	found, err := findReport(ctx, m.DB.Client, id)
	if err != nil {
		return nil, err
	}
	if found.Snapshot == nil {
		return nil, fault.BadInput("id", "this report is of a user, not a tweet; use suspendUser or dismissReport")
	}
	about := target{found.SubjectID, found.Snapshot.TweetID}
	act := audit.Act{ActorID: viewer.ID, SubjectID: about.subjectID, TweetID: &about.tweetID, ReportID: id, Reason: reason}
	return found.closedAs(Upheld, m.Tweets.TakeDown(ctx, act, func(ctx context.Context, tx *changelog.Tx) error {
		if err := m.closeOne(ctx, tx, id, Upheld); err != nil {
			return err
		}
		return m.uphold(ctx, tx, about)
	}))
}

// TakeDown removes someone else's tweet that the viewer may see.
func (m *Moderation) TakeDown(ctx context.Context, viewer *access.Viewer, id uuid.UUID, typed string) error {
	seen, err := m.Door.Require(ctx, viewer, id)
	if err != nil {
		return err
	}
	reason, err := m.sanction(ctx, viewer, "take down a tweet", typed)
	if err != nil {
		return err
	}
	if seen.AuthorID == viewer.ID {
		return fault.BadInput("id", "this tweet is your own; use removeTweet")
	}
	act := audit.Act{ActorID: viewer.ID, SubjectID: seen.AuthorID, TweetID: &id, Reason: reason}
	return m.Tweets.TakeDown(ctx, act, func(ctx context.Context, tx *changelog.Tx) error {
		return m.uphold(ctx, tx, target{seen.AuthorID, id})
	})
}

// Suspend shuts a user out until the suspension is lifted.
func (m *Moderation) Suspend(ctx context.Context, viewer *access.Viewer, userID int64, typed string) (*account.User, error) {
	reason, err := m.sanction(ctx, viewer, "suspend a user", typed)
	if err != nil {
		return nil, err
	}
	return m.setSuspension(ctx, audit.Act{Action: audit.UserSuspended, ActorID: viewer.ID, SubjectID: userID, Reason: reason})
}

// LiftSuspension lets a user sign in again.
func (m *Moderation) LiftSuspension(ctx context.Context, viewer *access.Viewer, userID int64) (*account.User, error) {
	if err := m.Accounts.RequireAdmin(ctx, viewer, "lift a suspension"); err != nil {
		return nil, err
	}
	return m.setSuspension(ctx, audit.Act{Action: audit.SuspensionLifted, ActorID: viewer.ID, SubjectID: userID})
}

func (m *Moderation) setSuspension(ctx context.Context, act audit.Act) (*account.User, error) {
	err := m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if changed, err := m.applySuspension(ctx, tx, act); !changed || err != nil {
			return err
		}
		if act.Action == audit.UserSuspended {
			if err := m.uphold(ctx, tx, target{subjectID: act.SubjectID}); err != nil {
				return err
			}
		}
		return audit.Record(ctx, tx, act)
	})
	if err != nil {
		return nil, err
	}
	return m.Accounts.One(ctx, act.SubjectID)
}

// applySuspension also accepts the suspension of a deleted account that has open reports, as the way to uphold those.
func (m *Moderation) applySuspension(ctx context.Context, tx *changelog.Tx, act audit.Act) (changed bool, err error) {
	deleted, err := tx.User.Query().Where(user.ID(act.SubjectID), user.Deleted(true)).Exist(ctx)
	if err != nil {
		return false, err
	}
	if deleted && act.Action == audit.UserSuspended {
		reported, err := tx.Report.Query().Where(report.SubjectID(act.SubjectID), report.Status(string(Open))).Exist(ctx)
		if err != nil {
			return false, err
		} else if reported {
			return true, account.HoldAfterSanction(ctx, tx, act.SubjectID)
		}
	}
	return m.Accounts.SetSuspension(ctx, tx, act.SubjectID, act.Reason)
}

// sanction checks what every act against a person needs: an administrator, and a reason.
func (m *Moderation) sanction(ctx context.Context, viewer *access.Viewer, deed, reason string) (*string, error) {
	if err := m.Accounts.RequireAdmin(ctx, viewer, deed); err != nil {
		return nil, err
	}
	return cleanReason(reason)
}
