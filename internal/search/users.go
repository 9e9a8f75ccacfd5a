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

const (
	// maxUserWords is the most words in a search for users.
	maxUserWords = 16
	// commonTerm is how many users make a term too common to list them.
	commonTerm = 1000
)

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
	described, err := s.describedBy(ctx, key)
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
		order := user.ByID()
		if amongFollowees { // the same order, but one that MySQL can read from an index
			order = func(users *sql.Selector) { users.OrderBy(followees().C(follow.FieldFolloweeID)) }
		}
		others, err = s.DB.Client.User.Query().Where(allowed, user.UserNameKeyNEQ(name), user.IDGT(list.AfterID())).
			Where(user.Deleted(false)).Where(described...).Order(order).Limit(list.Limit + 1).IDs(ctx)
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
func (s *Search) describedBy(ctx context.Context, key string) ([]predicate.User, error) {
	if strings.HasPrefix(key, "#") {
		condition, err := s.hasTerm(ctx, userterm.Term(hashtagTerm(key)))
		return []predicate.User{condition}, err
	}
	words := text.Runs(key)
	if len(words) > maxUserWords {
		return nil, fault.BadInput("query", "query has %d words, and a search for users takes at most %d", len(words), maxUserWords)
	}
	conditions := make([]predicate.User, len(words))
	for i, word := range words {
		var err error
		begun := userterm.And(userterm.TermGTE(clip(word)), userterm.TermLT(clip(word)+string(unicode.MaxRune)))
		if conditions[i], err = s.hasTerm(ctx, begun); err != nil {
			return nil, err
		}
	}
	return conditions, nil
}

// hasTerm lists the users of a rare term. A common one is looked up for each user in turn, which soon fills a page,
// where the database would list them all first.
func (s *Search) hasTerm(ctx context.Context, wanted predicate.UserTerm) (predicate.User, error) {
	ids := []int64{}
	err := s.DB.Client.UserTerm.Query().Where(wanted).Limit(commonTerm).Select(userterm.FieldUserID).Scan(ctx, &ids)
	return func(users *sql.Selector) {
		if len(ids) < commonTerm {
			users.Where(sql.ExprP(users.C(user.FieldID) + " IN " + database.Tuple(append(ids, 0)...)))
			return
		}
		terms := sql.Dialect(users.Dialect()).Select(userterm.FieldUserID).From(sql.Table(userterm.Table))
		wanted(terms.Where(sql.ColumnsEQ(terms.C(userterm.FieldUserID), users.C(user.FieldID))).Limit(1))
		users.Where(sql.P(func(b *sql.Builder) { b.Wrap(func(b *sql.Builder) { b.Join(terms) }).WriteString(" > 0") }))
	}, err
}

func followees() *sql.SelectTable { return sql.Table(follow.Table).As("followees") }

// findableBy is the condition for those whom the viewer may find at all.
func (s *Search) findableBy(ctx context.Context, viewer *access.Viewer, amongFollowees bool) (predicate.User, error) {
	if amongFollowees { // a block has ended any follow
		return func(users *sql.Selector) {
			users.Join(followees()).On(users.C(user.FieldID), followees().C(follow.FieldFolloweeID)).
				Where(sql.EQ(followees().C(follow.FieldFollowerID), viewer.ID))
		}, viewer.SignedIn()
	}
	shuns, err := s.Door.ShunsOf(ctx, viewer)
	// The ids are written out, because there can be more than a statement takes as arguments.
	parted := database.Tuple(slices.Concat([]int64{0}, shuns.Blocks, shuns.BlockedBy)...)
	return func(users *sql.Selector) { users.Where(sql.ExprP(users.C(user.FieldID) + " NOT IN " + parted)) }, err
}
