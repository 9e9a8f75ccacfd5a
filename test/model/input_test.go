package model_test

import (
	"maps"

	"github.com/pharos-server/pharos/test/model"
)

// The model's values as the API and the import format take them.

func groupInput(group model.NewGroup) object {
	return object{
		"name": group.Name, "userIds": group.Holds.Users, "groupIds": group.Holds.Groups,
		"parentGroupId": orNull(group.Parent), "creatorId": orNull(group.Claimed),
	}
}

func tweetInput(tweet model.NewTweet) object {
	input := object{
		"content": tweet.Content, "title": orNull(tweet.Title), "hashtags": tweet.Given,
		"category": orNull(tweet.Category), "location": orNull(tweet.Location),
		"parentTweetId": orNull(tweet.Parent), "authorId": orNull(tweet.Claimed),
		"permissions": permissionsInput(tweet.Permissions),
	}
	if len(tweet.Images) > 0 {
		input["imageIds"] = tweet.Images
	}
	return input
}

func permissionsInput(permissions model.Permissions) object {
	view, edit := permissions[model.View], permissions[model.Edit]
	return object{
		"inheritViewPermissions": !view.Own, "inheritEditPermissions": !edit.Own,
		"viewPermissionsUserIds": orEmpty(view.Users), "viewPermissionsGroupIds": orEmpty(view.Groups),
		"editPermissionsUserIds": orEmpty(edit.Users), "editPermissionsGroupIds": orEmpty(edit.Groups),
		"keepAudience": view.Keep, "showViewList": view.Show,
	}
}

func patchInput(patch model.Patch) object {
	input := object{}
	for name, value := range map[string]*string{
		"content": patch.Content, "title": patch.Title, "category": patch.Category, "location": patch.Location,
	} {
		if value != nil {
			input[name] = orNull(*value)
		}
	}
	if patch.Given != nil {
		input["hashtags"] = *patch.Given
	}
	if patch.Images != nil {
		input["imageIds"] = *patch.Images
	}
	return input
}

func filterInput(filter model.Filter) object {
	return object{
		"authorId": orNull(filter.Author), "parentTweetId": orNull(filter.Parent), "hashtag": orNull(filter.Hashtag),
		"category": orNull(filter.Category), "location": orNull(filter.Location),
	}
}

func users(ids ...model.UserID) model.List { return model.List{Users: ids} }

func groups(ids ...model.GroupID) model.List { return model.List{Groups: ids} }

// inherited is a reply that follows its parent, or a public root.
var inherited model.Permissions

func viewableBy(list model.List) model.Permissions {
	return model.Permissions{model.View: {Own: true, List: list}}
}

func editableBy(list model.List) model.Permissions {
	return model.Permissions{model.Edit: {Own: true, List: list}}
}

func footprintInput(tweet model.NewTweet, settings model.Settings) object {
	input := tweetInput(tweet)
	delete(input, "parentTweetId")
	delete(input, "authorId")
	input["content"] = orNull(tweet.Content)
	maps.Copy(input, settingsInput(settings))
	return input
}

func settingsInput(settings model.Settings) object {
	input := object{}
	put(input, "occurAt", settings.OccurAt)
	put(input, "kind", settings.Kind)
	put(input, "isMilestone", settings.Milestone)
	putOrClear(input, "coverImageId", settings.Cover)
	return input
}

func cardInput(patch model.CardPatch) object {
	input := object{}
	putOrClear(input, "slug", patch.Slug)
	put(input, "isOn", patch.On)
	putOrClear(input, "pinnedFootprintId", patch.Pinned)
	return input
}

func profileInput(patch model.ProfilePatch) object {
	input := object{}
	putOrClear(input, "birthday", patch.Birthday)
	put(input, "showAges", patch.ShowAges)
	put(input, "matchable", patch.Matchable)
	return input
}

// put leaves out a field that is nil.
func put[T any](input object, name string, value *T) {
	if value != nil {
		input[name] = *value
	}
}

// putOrClear also sends a zero value as null.
func putOrClear[T comparable](input object, name string, value *T) {
	if value != nil {
		input[name] = orNull(*value)
	}
}
