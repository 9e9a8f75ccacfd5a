package search

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent/follow"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/ent/userterm"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/text"
)

// maxUserWords is the most words in a search for users.
const maxUserWords = 16

// Users gives a page of the people whom the viewer is looking for: the one with exactly that user name, then the
// rest by id.
func (s *Search) Users(
	ctx context.Context, viewer *access.Viewer, request Request, amongFollowees bool,
) (*paging.Page[*account.User], error) {
	line, err := cleanQuery(request.Query)
	if err != nil {
		return nil, err
	}
	key := text.Key(line)
	list, err := s.Cursors.List(fmt.Sprintf("search users %t %q", amongFollowees, key), request.Request)
	if err != nil {
		return nil, err
	}
	described, err := describedBy(key)
	if err != nil {
		return nil, err
	}
	allowed, err := s.findableBy(ctx, viewer, amongFollowees)
	if err != nil {
		return nil, err
	}
	name := strings.TrimPrefix(key, "@")
	var named, others []int64
	if list.After == nil {
		if named, err = s.DB.Client.User.Query().Where(allowed, user.Deleted(false), user.UserNameKey(name)).IDs(ctx); err != nil {
			return nil, err
		}
	}
	if len(described) > 0 {
		others, err = s.DB.Client.User.Query().Where(allowed, user.UserNameKeyNEQ(name), user.IDGT(list.AfterID())).
			Where(user.Deleted(false)).Where(described...).Order(user.ByID()).Limit(list.Limit + 1).IDs(ctx)
		if err != nil {
			return nil, err
		}
	}
	users, err := s.Accounts.ByID(ctx, slices.Concat(named, others)...)
	if err != nil {
		return nil, err
	}
	s.remember(ctx, viewer, request, list, line)
	return paging.Cut(list, paging.Present(users), func(last *account.User) []int64 {
		if slices.Contains(named, last.ID) {
			return []int64{0}
		}
		return []int64{last.ID}
	}), nil
}

// describedBy gives the conditions of a query: one whole hashtag, or the beginning of a term for each word.
func describedBy(key string) (conditions []predicate.User, err error) {
	if strings.HasPrefix(key, "#") {
		return []predicate.User{hasTerm(sql.EQ(userterm.FieldTerm, hashtagTerm(key)))}, nil
	}
	words := text.Runs(key)
	if len(words) > maxUserWords {
		return nil, fault.BadInput("query", "query has %d words, and a search for users takes at most %d", len(words), maxUserWords)
	}
	for _, word := range words {
		conditions = append(conditions, hasTerm(sql.And(
			sql.GTE(userterm.FieldTerm, clip(word)), sql.LT(userterm.FieldTerm, clip(word)+string(unicode.MaxRune)))))
	}
	return conditions, nil
}

func hasTerm(condition *sql.Predicate) predicate.User {
	return among(userterm.Table, userterm.FieldUserID, condition)
}

func among(table, column string, condition *sql.Predicate) predicate.User {
	return func(users *sql.Selector) {
		users.Where(sql.In(users.C(user.FieldID), sql.Select(column).From(sql.Table(table)).Where(condition)))
	}
}

// findableBy is the condition for those whom the viewer may find at all.
func (s *Search) findableBy(ctx context.Context, viewer *access.Viewer, amongFollowees bool) (predicate.User, error) {
	if amongFollowees { // a block has ended any follow
		return func(users *sql.Selector) {
			among(follow.Table, follow.FieldFolloweeID, sql.EQ(follow.FieldFollowerID, viewer.ID))(users)
		}, viewer.SignedIn()
	}
	shuns, err := s.Door.ShunsOf(ctx, viewer)
	// The ids are written out, because there can be more than a statement takes as arguments.
	parted := database.Tuple(slices.Concat([]int64{0}, shuns.Blocks, shuns.BlockedBy)...)
	return func(users *sql.Selector) { users.Where(sql.ExprP(users.C(user.FieldID) + " NOT IN " + parted)) }, err
}
