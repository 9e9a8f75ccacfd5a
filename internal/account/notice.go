package account

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// The kinds of notice.
const (
	TweetRemoved     = "TWEET_REMOVED"
	Suspended        = "SUSPENDED"
	SuspensionLifted = "SUSPENSION_LIFTED"
	ReportUpheld     = "REPORT_UPHELD"
	ReportDismissed  = "REPORT_DISMISSED"
	AddressChanged   = "ADDRESS_CHANGED"
	PasswordChanged  = "PASSWORD_CHANGED"
)

// Notice is what the site itself tells a user.
type Notice struct {
	UserID int64
	Kind   string
	// Text is an administrator's reason, or the user's own comment on their report.
	Text string
	// TweetID is a tweet of theirs that is about to be removed.
	TweetID uuid.UUID
	// ReportedID is whom their report was about.
	ReportedID int64
	// Address is where a warning goes, whatever the account's address is by then.
	Address string
}

// TellOf gives a user a notice.
func (a *Accounts) TellOf(ctx context.Context, tx *changelog.Tx, notice Notice) error {
	if a.Tell == nil {
		return nil
	}
	return a.Tell(ctx, tx, notice)
}

// mayWarn limits the warnings to an unverified address, which may be a stranger's. It must not be called within a write.
func (a *Accounts) mayWarn(ctx context.Context, row *ent.User) bool {
	return row.Email != nil && (row.EmailVerified || a.throttle.allowWarning(ctx, *row.Email))
}

// warn tells the address in a row of a change that a thief would make.
func (a *Accounts) warn(ctx context.Context, tx *changelog.Tx, row *ent.User, kind string) error {
	if row.Email == nil {
		return nil
	}
	return a.TellOf(ctx, tx, Notice{UserID: row.ID, Kind: kind, Address: *row.Email})
}
