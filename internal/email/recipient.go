package email

import (
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/mailpreference"
	"github.com/pharos-server/pharos/ent/user"
)

// recipient is what decides whether someone gets a letter. It is zero for a user who does not exist.
type recipient struct {
	user       ent.User
	preference ent.MailPreference
}

func (r recipient) takes(k kind) bool {
	switch {
	case r.user.Email == nil:
		return false
	case k.isLink(), k.isWarning():
		return true
	case k.isOfSuspension():
		return r.user.EmailVerified
	default:
		return r.user.EmailVerified && r.user.SuspendedReason == nil && r.preference.Declined&k.bit() == 0
	}
}

// loadRecipients reads SQL rather than a cache, at most database.ChunkSize people at a time.
func loadRecipients(ctx context.Context, db *ent.Client, ids ...int64) (map[int64]recipient, error) {
	users, err := db.User.Query().Where(user.IDIn(ids...)).
		Select(user.FieldUserName, user.FieldEmail, user.FieldEmailVerified, user.FieldSuspendedReason).All(ctx)
	if err != nil {
		return nil, err
	}
	preferences, err := db.MailPreference.Query().Where(mailpreference.IDIn(ids...)).All(ctx)
	recipients := make(map[int64]recipient, len(users))
	for _, u := range users {
		recipients[u.ID] = recipient{user: *u}
	}
	for _, preference := range preferences {
		recipients[preference.ID] = recipient{user: recipients[preference.ID].user, preference: *preference}
	}
	return recipients, err
}
