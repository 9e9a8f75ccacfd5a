package graph

import (
	"cmp"
	"context"
	"strconv"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"

	"github.com/pharos-server/pharos/graph/model"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/timeline"
	"github.com/pharos-server/pharos/internal/tweet"
)

// requireCaller checks an optional argument that may name only the caller.
func requireCaller(ctx context.Context, field string, id *string) error {
	if id == nil {
		return nil
	}
	return access.ViewerOf(ctx).Is(field, ident.Number(*id))
}

func callerUnless(ctx context.Context, id *string) int64 {
	return cmp.Or(optionalNumber(id), access.ViewerOf(ctx).ID)
}

func optionalNumber(id *string) int64 {
	if id == nil {
		return 0
	}
	return ident.Number(*id)
}

func optionalUUID(id *string) *uuid.UUID {
	if id == nil {
		return nil
	}
	return new(ident.UUID(*id))
}

func uuids(ids []string) []uuid.UUID {
	parsed := make([]uuid.UUID, len(ids))
	for i, id := range ids {
		parsed[i] = ident.UUID(id)
	}
	return parsed
}

func memberList(userIDs, groupIDs []string) (access.List, error) {
	err := cmp.Or(access.CheckLength("userIds", len(userIDs)), access.CheckLength("groupIds", len(groupIDs)))
	return access.NewList(ident.Numbers(userIDs), ident.Numbers(groupIDs)), err
}

func permissionsOf(input *model.UpdateTweetPermissions) (permissions tweet.Permissions, err error) {
	if input != nil {
		permissions.ShowsList, permissions.KeepsAudience = orZero(input.ShowViewList), orZero(input.KeepAudience)
		err = cmp.Or(
			permissions.Set(access.View, input.InheritViewPermissions,
				ident.Numbers(input.ViewPermissionsUserIds), ident.Numbers(input.ViewPermissionsGroupIds)),
			permissions.Set(access.Edit, input.InheritEditPermissions,
				ident.Numbers(input.EditPermissionsUserIds), ident.Numbers(input.EditPermissionsGroupIds)))
	}
	return permissions, err
}

func filterOf(input *model.FilterTweet) timeline.Filter {
	given := orZero(input)
	return timeline.Filter{
		AuthorID: optionalNumber(given.AuthorID), ParentID: optionalUUID(given.ParentTweetID),
		Hashtag: orZero(given.Hashtag), Category: orZero(given.Category), Location: orZero(given.Location),
	}
}

// patch applies an input field, unless it was left out.
func patch[T any](target *T, field graphql.Omittable[T]) {
	if value, given := field.ValueOK(); given {
		*target = value
	}
}

// patchRequired is patch for text that cannot be null. Null gives empty text, which the feature then refuses.
func patchRequired(target *string, field graphql.Omittable[*string]) {
	if value, given := field.ValueOK(); given {
		*target = orZero(value)
	}
}

// patchUnlessNull is patch for a value that cannot be cleared.
func patchUnlessNull[T any](target, value *T) {
	if value != nil {
		*target = *value
	}
}

func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}

func done(err error) (bool, error) { return err == nil, err }

// firstOf gives the first items of a list that is short enough not to need paging, less any that are nil.
func firstOf[T any](limit int, load func() ([]*T, error)) ([]*T, error) {
	if err := paging.CheckLimit(limit, access.MaxIDs); err != nil {
		return nil, err
	}
	items, err := load()
	items = paging.Present(items)
	return items[:min(limit, len(items))], err
}

func idStrings(ids []int64) []string {
	if ids == nil {
		return nil
	}
	formatted := make([]string, len(ids))
	for i, id := range ids {
		formatted[i] = strconv.FormatInt(id, 10)
	}
	return formatted
}
