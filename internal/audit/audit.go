// Package audit writes the log of administrators' acts. Package moderation reads it.
package audit

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Action is a value of AuditAction.
type Action string

// The actions.
const (
	AdminGranted     Action = "ADMIN_GRANTED"
	AdminRevoked     Action = "ADMIN_REVOKED"
	UserCreated      Action = "USER_CREATED"
	UserDeleted      Action = "USER_DELETED"
	UserSuspended    Action = "USER_SUSPENDED"
	SuspensionLifted Action = "SUSPENSION_LIFTED"
	TweetRemoved     Action = "TWEET_REMOVED"
	ReportDismissed  Action = "REPORT_DISMISSED"
	Announced        Action = "ANNOUNCED"
	DigestSent       Action = "DIGEST_SENT"

	GroupOwnerAssigned Action = "GROUP_OWNER_ASSIGNED"
)

// Act is something that an administrator did. It never holds a tweet's text.
type Act struct {
	Action Action
	// ActorID is zero for the operator, at the command line.
	ActorID int64
	// SubjectID is the user whom it concerns, or zero.
	SubjectID int64
	TweetID   *uuid.UUID
	ReportID  int64
	GroupID   int64
	Reason    *string
}

// Record logs an act within the write that carries it out, so that neither stands without the other.
func Record(ctx context.Context, tx *changelog.Tx, act Act) error {
	return tx.AuditEntry.Create().SetAction(string(act.Action)).SetActorID(act.ActorID).SetSubjectID(act.SubjectID).
		SetNillableTweetUUID(act.TweetID).SetNillableReportID(database.Nullable(act.ReportID)).SetNillableReason(act.Reason).
		SetNillableGroupID(database.Nullable(act.GroupID)).SetCreateTime(tx.Now).Exec(ctx)
}
