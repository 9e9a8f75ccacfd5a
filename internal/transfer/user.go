package transfer

import (
	"cmp"
	"context"
	"time"

	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

type userLine struct {
	typed
	ID         numberID  `json:"id"`
	UserName   string    `json:"userName"`
	Email      *string   `json:"email"`
	FirstName  *string   `json:"firstName"`
	LastName   *string   `json:"lastName"`
	CreateTime timestamp `json:"createTime"`

	LifeRole     *string  `json:"lifeRole"`
	Introduction *string  `json:"introduction"`
	Links        []string `json:"links"`
	Hashtags     []string `json:"hashtags"`
	Birthday     *string  `json:"birthday"`
	ShowAges     flag     `json:"showAges"`
	Matchable    flag     `json:"matchable"`

	PasswordHash    string  `json:"passwordHash"`
	IsAdmin         flag    `json:"isAdmin"`
	EmailVerified   flag    `json:"emailVerified"`
	SuspendedReason *string `json:"suspendedReason"`
	IsDeleted       flag    `json:"isDeleted"`
}

func (l *userLine) entry() (any, error) {
	if l.IsDeleted.value {
		return account.Tombstone(int64(l.ID)), required("id", l.ID != 0)
	}
	profile, err := account.Profile{
		UserName: l.UserName, Email: l.Email, FirstName: l.FirstName, LastName: l.LastName,
		About: account.About{
			LifeRole: l.LifeRole, Introduction: l.Introduction, Links: l.Links, Hashtags: l.Hashtags,
			Private: account.Private{Birthday: l.Birthday, HidesAges: !l.ShowAges.or(true), OptedOut: !l.Matchable.or(true)},
		},
	}.Clean()
	standing, badStanding := account.Standing{
		PasswordHash: l.PasswordHash, IsAdmin: l.IsAdmin.value, EmailVerified: l.EmailVerified.value,
		SuspendedReason: l.SuspendedReason,
	}.Clean()
	entry := account.NewUser{Profile: profile, Standing: standing, ID: int64(l.ID), CreateTime: l.CreateTime.or(time.Now().Unix())}
	return entry, cmp.Or(required("id", l.ID != 0), required("userName", l.UserName != ""), err, badStanding)
}

func (im *Importer) loadUsers(ctx context.Context, tx *changelog.Tx, users []account.NewUser) (added int, err error) {
	ids := each(users, func(u account.NewUser) int64 { return u.ID })
	stored, err := tx.User.Query().Where(user.IDIn(ids...)).All(ctx)
	if err != nil {
		return 0, err
	}
	names := map[int64]string{}
	for _, row := range stored {
		names[row.ID] = row.UserName
	}
	abouts, err := im.Accounts.AboutsWithin(ctx, tx, ids)
	if err != nil {
		return 0, err
	}
	var fresh []account.NewUser
	for i, u := range users {
		name, present := names[u.ID]
		switch {
		case !present:
			names[u.ID], fresh = u.UserName, append(fresh, u)
		case text.Key(name) != text.Key(u.UserName):
			// Passing over this would hand one person's tweets and groups to another.
			return 0, fault.Conflict("id", "user %d is already %q, not %q", u.ID, name, u.UserName)
		case u.HidesAges && !abouts[i].HidesAges, u.OptedOut && !abouts[i].OptedOut:
			return 0, fault.Conflict("id", "user %d is stored with showAges or matchable on, and %s", u.ID, neverChanged)
		}
	}
	return len(fresh), im.Accounts.Insert(ctx, tx, fresh)
}

// requireUserRows is Accounts.Require for history, in which someone whose account is deleted may still appear. Zero is
// nobody.
func requireUserRows(ctx context.Context, tx *changelog.Tx, field string, ids []int64) error {
	return database.InChunks(idset.Without(idset.Of(ids), []int64{0}), func(chunk []int64) error {
		found, err := database.IDs(ctx, tx.Client, "SELECT id FROM users WHERE id IN "+database.Tuple(chunk...)+" ORDER BY id")
		if missing := idset.Without(chunk, found); err == nil && len(missing) > 0 {
			return ident.NotFound(field, "user", missing[0])
		}
		return err
	})
}
