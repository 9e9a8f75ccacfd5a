package moderation

import (
	"context"
	"errors"

	"github.com/google/uuid"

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

// closed gives a report after an act on it.
func (m *Moderation) closed(ctx context.Context, id int64, outcome error) (*Report, error) {
	if outcome != nil && !errors.Is(outcome, errRepeated) {
		return nil, outcome
	}
	return findReport(ctx, m.DB.Client, id)
}

// Dismiss closes a report and does nothing else.
func (m *Moderation) Dismiss(ctx context.Context, viewer *access.Viewer, id int64, reason *string) (*Report, error) {
	if err := m.Accounts.RequireAdmin(ctx, viewer, "dismiss a report"); err != nil {
		return nil, err
	}
	reason, err := text.OptionalBody("reason", reason, maxReasonLength)
	if err != nil {
		return nil, err
	}
	return m.closed(ctx, id, m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		found, err := findReport(ctx, tx.Client, id)
		if err != nil {
			return err
		}
		if err := found.requireOpen(Dismissed); err != nil {
			return err
		}
		if err := tx.Report.UpdateOneID(id).SetStatus(string(Dismissed)).Exec(ctx); err != nil {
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
	return m.closed(ctx, id, m.Tweets.TakeDown(ctx, act, func(ctx context.Context, tx *changelog.Tx) error {
		standing, err := findReport(ctx, tx.Client, id)
		if err != nil {
			return err
		}
		if err := standing.requireOpen(Upheld); err != nil {
			return err
		}
		return about.uphold(ctx, tx)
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
	return m.Tweets.TakeDown(ctx, act, target{seen.AuthorID, id}.uphold)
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
		if changed, err := m.Accounts.SetSuspension(ctx, tx, act.SubjectID, act.Reason); !changed || err != nil {
			return err
		}
		if act.Action == audit.UserSuspended {
			if err := (target{subjectID: act.SubjectID}).uphold(ctx, tx); err != nil {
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

// sanction checks what every act against a person needs: an administrator, and a reason.
func (m *Moderation) sanction(ctx context.Context, viewer *access.Viewer, deed, reason string) (*string, error) {
	if err := m.Accounts.RequireAdmin(ctx, viewer, deed); err != nil {
		return nil, err
	}
	return cleanReason(reason)
}
