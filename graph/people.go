package graph

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/moderation"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/tweet"
)

// preload reads together what the fields of these users will ask for one by one: a User, unlike a Tweet, knows of no page.
func (r *Resolver) preload(ctx context.Context, ids []int64) (err error) {
	asks := func(fields ...string) bool {
		return err == nil && asksOfUser(graphql.GetFieldContext(ctx).Field.Selections, fields)
	}
	if asks("avatar") {
		err = r.Images.PreloadAvatars(ctx, ids)
	}
	if asks("lifeRole", "introduction", "links", "hashtags") {
		_, err = r.Accounts.Abouts(ctx, ids...)
	}
	if asks("followerCount", "followeeCount") {
		err = r.Follows.PreloadCounts(ctx, ids)
	}
	return err
}

// asksOfUser looks at any depth, and past directives, since a wrong guess costs only a little time.
func asksOfUser(selections ast.SelectionSet, fields []string) bool {
	for _, selection := range selections {
		var below ast.SelectionSet
		switch s := selection.(type) {
		case *ast.Field:
			if below = s.SelectionSet; s.ObjectDefinition.Name == "User" && slices.Contains(fields, s.Name) {
				return true
			}
		case *ast.InlineFragment:
			below = s.SelectionSet
		case *ast.FragmentSpread:
			below = s.Definition.SelectionSet
		}
		if asksOfUser(below, fields) {
			return true
		}
	}
	return false
}

// withPeople wraps a call that gives a page, and preloads the users whom its items name.
func withPeople[Item any](
	ctx context.Context, r *Resolver, named func(Item) []int64,
) func(*paging.Page[Item], error) (*paging.Page[Item], error) {
	return func(page *paging.Page[Item], err error) (*paging.Page[Item], error) {
		if page == nil || err != nil {
			return page, err
		}
		ids := make([]int64, 0, len(page.Nodes))
		for _, item := range page.Nodes {
			ids = append(ids, named(item)...)
		}
		if _, err := r.Accounts.ByID(ctx, ids...); err != nil {
			return nil, err
		}
		return page, r.preload(ctx, ids)
	}
}

type userPage = *paging.Page[*account.User]

// people wraps a call that gives a page of users, and preloads them.
func (r *Resolver) people(ctx context.Context) func(userPage, error) (userPage, error) {
	return func(page userPage, err error) (userPage, error) {
		if err != nil {
			return nil, err
		}
		return page, r.preload(ctx, idsOf(page.Nodes))
	}
}

func idsOf(users []*account.User) []int64 {
	ids := make([]int64, len(users))
	for i, user := range users {
		ids[i] = user.ID
	}
	return ids
}

func ofGroup(g *group.Group) []int64                { return []int64{g.CreatorID} }
func ofOwnerless(g *group.Ownerless) []int64        { return []int64{g.CreatorID} }
func ofReport(r *moderation.Report) []int64         { return []int64{r.ReporterID, r.SubjectID} }
func ofAuditEntry(e *moderation.AuditEntry) []int64 { return []int64{e.ActorID, e.SubjectID} }
func ofRevision(r *tweet.Revision) []int64          { return []int64{r.EditorID} }
