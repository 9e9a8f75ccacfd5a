// Package account keeps users: their profiles, passwords, sign-ins, e-mailed links and suspensions.
package account

import (
	"cmp"
	"context"
	"runtime"
	"strings"
	"sync"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/text"
)

var userKind = changelog.NewKind("user")

// User is what anyone may know of an account.
type User struct {
	ID         int64
	UserName   string
	FirstName  *string
	LastName   *string
	IsAdmin    bool
	CreateTime int64
	// IsDeleted marks a tombstone, which stands in wherever the id is still held.
	IsDeleted bool
	// Suspended is for admitting requests. Clients are not shown it.
	Suspended bool

	// own is set only in the answer to a sign-in, whose request was not yet signed in.
	own *Contact
}

// DisplayName is what to call the user. Names in an unspaced script run together, the family name first.
func (u *User) DisplayName() string {
	first, last := text.OrEmpty(u.FirstName), text.OrEmpty(u.LastName)
	if text.IsUnspaced(first) && text.IsUnspaced(last) {
		return last + first
	}
	return cmp.Or(strings.TrimSpace(first+" "+last), u.UserName)
}

// Contact is a user's e-mail address, and whether they have shown that it is theirs.
type Contact struct {
	Email    *string
	Verified *bool
}

// Accounts is the store of users.
type Accounts struct {
	cursors *paging.Cursors
	// AboutChanged is called within each write that changes what these users tell of their lives.
	AboutChanged func(tx *changelog.Tx, ids []int64)
	// SendLink, unless nil, is called within each write that makes a token of the kind Verification or Reset.
	SendLink func(ctx context.Context, tx *changelog.Tx, kind string, userID int64, address, token string) error
	// Tell, unless nil, is called within each write that has a notice for a user.
	Tell func(ctx context.Context, tx *changelog.Tx, notice Notice) error
	// SuspensionChanged is called within each write that suspends a user or lifts that.
	SuspensionChanged func(ctx context.Context, tx *changelog.Tx, userID int64) error
	// ProfileChanged is called within each write that makes these users or changes their profiles, once they are stored.
	ProfileChanged func(ctx context.Context, tx *changelog.Tx, ids []int64) error

	db        *database.DB
	log       *changelog.Log
	users     *cache.Table[int64, *User]
	abouts    *cache.Table[int64, About]
	sessions  *cache.Table[int64, sessionRecord]
	suspended *cache.Table[int64, []int64]
	tokens    *tokens
	hasher    *hasher
	throttle  *throttle
}

// New adds the tables of users and sessions to the cache. The secret signs tokens, and passwordCost is bcrypt's.
func New(
	db *database.DB, log *changelog.Log, c *cache.Cache, cursors *paging.Cursors, secret []byte, passwordCost int,
) *Accounts {
	h := &hasher{cost: passwordCost, turns: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))}
	h.decoy = sync.OnceValues(h.newDecoy)
	return &Accounts{
		db: db, log: log, cursors: cursors, tokens: newTokens(secret), hasher: h, throttle: newThrottle(nil, false),
		users: cache.NewTable(c, cache.Spec[int64, *User]{
			Name: "user", Percent: 4, Topic: userKind.Of, Load: loadUsers, Size: func(*User) int { return 160 },
		}),
		abouts: cache.NewTable(c, cache.Spec[int64, About]{
			Name: "about", Percent: 2, Topic: userKind.Of, Load: loadAbouts, Size: About.size,
		}),
		sessions: cache.NewTable(c, cache.Spec[int64, sessionRecord]{
			Name: "session", Percent: 3, Topic: sessionKind.Of, Load: loadSessions,
		}),
		suspended: cache.NewTable(c, cache.Spec[int64, []int64]{
			Name: "suspended", Percent: 1, Topic: suspendedKind.Of, Load: loadSuspended,
			Size: func(ids []int64) int { return 8 * cap(ids) },
		}),
	}
}

// ByID gives the users in the order asked, with nil for each that does not exist.
func (a *Accounts) ByID(ctx context.Context, ids ...int64) ([]*User, error) {
	return a.users.Latest(ctx, ids...)
}

// One gives the user with this id, or nil.
func (a *Accounts) One(ctx context.Context, id int64) (*User, error) {
	return a.users.LatestOne(ctx, id)
}

// Existing is One, but gives nil for a tombstone too.
func (a *Accounts) Existing(ctx context.Context, id int64) (*User, error) {
	found, err := a.One(ctx, id)
	if found == nil || found.IsDeleted {
		return nil, err
	}
	return found, nil
}

// ByName gives the user with this name in any letter case, with or without an @ before it, or nil.
func (a *Accounts) ByName(ctx context.Context, userName string) (*User, error) {
	row, err := a.db.Client.User.Query().Where(named(userName)).Only(ctx)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return userOf(row), nil
}

// Contact gives a user's address to that user, and nils to anyone else.
func (a *Accounts) Contact(ctx context.Context, viewer *access.Viewer, of *User) (Contact, error) {
	if of.own != nil {
		return *of.own, nil
	}
	if viewer.ID != of.ID {
		return Contact{}, nil
	}
	row, err := a.db.Client.User.Get(ctx, of.ID)
	if err != nil {
		return Contact{}, err
	}
	return *ownUser(row).own, nil
}

// Require refuses ids of which one names no user.
func (a *Accounts) Require(ctx context.Context, tx *changelog.Tx, field string, ids []int64) error {
	return database.InChunks(ids, func(chunk []int64) error {
		found, err := database.IDs(ctx, tx.Client,
			"SELECT id FROM users WHERE NOT deleted AND id IN "+database.Tuple(chunk...)+" ORDER BY id")
		if missing := idset.Without(chunk, found); err == nil && len(missing) > 0 {
			return ident.NotFound(field, "user", missing[0])
		}
		return err
	})
}

// ByLogin gives the user with this name or e-mail address. It tells whose an address is, so it is for the operator.
func (a *Accounts) ByLogin(ctx context.Context, login string) (*User, error) {
	row, err := a.db.Client.User.Query().Where(hasLogin(nameKey(login)), user.Deleted(false)).Only(ctx)
	if ent.IsNotFound(err) {
		return nil, fault.NotFound("login", "no user has the name or address %q", login)
	} else if err != nil {
		return nil, err
	}
	return userOf(row), nil
}

func hasLogin(key string) predicate.User { return user.Or(user.UserNameKey(key), user.EmailKey(key)) }

func named(typed string) predicate.User {
	return user.And(user.UserNameKey(nameKey(typed)), user.Deleted(false))
}

func nameKey(typed string) string { return strings.TrimPrefix(text.Key(narrow(typed)), "@") }

func loadUsers(ctx context.Context, db *ent.Client, ids []int64) (map[int64]*User, error) {
	rows, err := db.User.Query().Where(user.IDIn(ids...)).All(ctx)
	users := map[int64]*User{access.Nobody: {ID: access.Nobody, UserName: deletedName, IsDeleted: true}} // a placeholder's author
	for _, row := range rows {
		users[row.ID] = userOf(row)
	}
	return users, err
}

func userOf(row *ent.User) *User {
	return &User{
		ID: row.ID, UserName: row.UserName, FirstName: text.UnlessBlank(row.FirstName), LastName: text.UnlessBlank(row.LastName),
		IsAdmin: row.IsAdmin, CreateTime: row.CreateTime, IsDeleted: row.Deleted, Suspended: row.SuspendedReason != nil,
	}
}
