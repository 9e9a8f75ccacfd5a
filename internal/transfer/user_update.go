package transfer

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// compareUsers goes by the keys that a line has, so that a roster of names leaves passwords and profiles alone.
func (im *loader) compareUsers(ctx context.Context, tx *changelog.Tx, entries []userEntry) error {
	ids := each(entries, userEntry.id)
	rows, err := tx.User.Query().Where(user.IDIn(ids...)).All(ctx)
	if err != nil {
		return err
	}
	byID := map[int64]*ent.User{}
	for _, row := range rows {
		byID[row.ID] = row
	}
	abouts, err := im.Accounts.AboutsWithin(ctx, tx, ids)
	if err != nil {
		return err
	}
	for i, entry := range entries {
		if err := im.compareUser(ctx, tx, byID[entry.ID], abouts[i], entry.text); err != nil {
			return err
		}
	}
	return nil
}

func (im *loader) compareUser(ctx context.Context, tx *changelog.Tx, row *ent.User, about account.About, text []byte) error {
	d, merged := differenceIn("user %d", row.ID), lineOfUser(row, about)
	if err := json.Unmarshal(text, merged, anyCase); err != nil {
		return err
	}
	if row.Deleted && !merged.IsDeleted.value {
		return fault.Conflict("id", "user %d has been deleted; take out their line, and those about them", row.ID)
	}
	if merged.IsDeleted.value {
		d.compareFixed("isDeleted", row.Deleted, merged.IsDeleted.value)
		return im.settle(d, nil)
	}
	stored, badStored := lineOfUser(row, about).user()
	given, badGiven := merged.user()
	if err := cmp.Or(badStored, badGiven); err != nil {
		return err
	}
	if d.compare("email", stored.Email, given.Email) && !merged.EmailVerified.given || given.Email == nil {
		given.EmailVerified = false
	}
	d.compare("userName", stored.UserName, given.UserName)
	d.compare("firstName", stored.FirstName, given.FirstName)
	d.compare("lastName", stored.LastName, given.LastName)
	d.compare("lifeRole", stored.LifeRole, given.LifeRole)
	d.compare("introduction", stored.Introduction, given.Introduction)
	d.compare("links", stored.Links, given.Links)
	d.compare("hashtags", stored.Hashtags, given.Hashtags)
	d.compare("birthday", stored.Birthday, given.Birthday)
	d.compare("showAges", !stored.HidesAges, !given.HidesAges)
	d.compare("matchable", !stored.OptedOut, !given.OptedOut)
	d.compare("isAdmin", stored.IsAdmin, given.IsAdmin)
	d.compare("emailVerified", stored.EmailVerified, given.EmailVerified)
	d.compare("suspendedReason", stored.SuspendedReason, given.SuspendedReason)
	if stored.PasswordHash != given.PasswordHash {
		d.changes = append(d.changes, "passwordHash is another")
	}
	if merged.CreateTime.given {
		d.compareFixed("createTime", row.CreateTime, given.CreateTime)
	}
	return im.settle(d, func() error { return im.Accounts.Overwrite(ctx, tx, row, given) })
}

// lineOfUser shares nothing with its arguments, since decoding into it writes through its pointers.
func lineOfUser(row *ent.User, about account.About) *userLine {
	own := func(value *string) *string {
		if value == nil {
			return nil
		}
		return new(*value)
	}
	return &userLine{
		ID: numberID(row.ID), UserName: row.UserName, Email: own(row.Email), FirstName: own(row.FirstName), LastName: own(row.LastName),
		LifeRole: own(about.LifeRole), Introduction: own(about.Introduction), Birthday: own(about.Birthday),
		Links: slices.Clone(about.Links), Hashtags: slices.Clone(about.Hashtags),
		ShowAges: flag{!about.HidesAges, true}, Matchable: flag{!about.OptedOut, true},
		PasswordHash: row.PasswordHash, IsAdmin: flag{value: row.IsAdmin}, EmailVerified: flag{value: row.EmailVerified},
		SuspendedReason: own(row.SuspendedReason),
	}
}
