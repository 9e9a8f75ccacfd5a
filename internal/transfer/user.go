package transfer

import (
	"cmp"
	"context"
	"time"

	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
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

	text []byte
}

// userEntry keeps its line's text, which tells a key that is left out from one that is empty.
type userEntry struct {
	account.NewUser
	text []byte
}

func (e userEntry) id() int64 { return e.ID }

func (l *userLine) entry() (any, error) {
	checked, err := l.user()
	return userEntry{checked, l.text}, err
}

func (l *userLine) user() (account.NewUser, error) {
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

func (im *loader) loadUsers(ctx context.Context, tx *changelog.Tx, entries []userEntry) (added int, err error) {
	stored, err := tx.User.Query().Where(user.IDIn(each(entries, userEntry.id)...)).IDs(ctx)
	if err != nil {
		return 0, err
	}
	return byPresence(entries, userEntry.id, stored, func(fresh []userEntry) error {
		return im.Accounts.Insert(ctx, tx, each(fresh, func(e userEntry) account.NewUser { return e.NewUser }))
	}, func(known []userEntry) error { return im.compareUsers(ctx, tx, known) })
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
