package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

// What the comparisons of a full run must come across.
var (
	stateCases = []string{
		"a kept reply is read", "a hidden reply is read by the starter", "a detached reply is read", "a placeholder is read",
		"a group outlives its owner",
	}
	audienceCases = []string{
		"a reply inherits a kept audience", "a placeholder's list applies", "a list is shown to its audience",
		"a shown list is kept from an author outside it", "a viewer learns their own group",
	}
)

func (o observer) coverStates(tweet *model.Tweet) {
	source := tweet.Source(model.View)
	o.cover("a kept reply is read", tweet.Kept())
	o.cover("a reply inherits a kept audience", source != nil && source != tweet && source.Kept())
	o.cover("a hidden reply is read by the starter", tweet.Hidden && o.viewer != tweet.Author)
	o.cover("a starter's block hides a reply", o.world.IsHidden(tweet) && !tweet.Hidden)
	o.cover("a detached reply is read", tweet.Detached)
	o.cover("a placeholder is read", tweet.Placeholder)
	o.cover("a placeholder's list applies", source != nil && source != tweet && source.Placeholder)
}

func (o observer) audience(tweet *model.Tweet) string {
	switch {
	case tweet.Draft:
		return "DRAFT"
	case tweet.Detached:
		return "DETACHED"
	case tweet.Public():
		return "PUBLIC"
	case tweet.Source(model.View).Setter(model.View) == o.viewer:
		return "SET_BY_CALLER"
	default:
		return "SET_BY_OTHER"
	}
}

func (o observer) audienceDetails(tweet *model.Tweet) any {
	source := tweet.Source(model.View)
	if source == nil {
		return nil
	}
	view, setter := source.Permissions[model.View], source.Setter(model.View)
	listed := o.world.Listed(o.viewer, view.Groups)
	own := where(listed, func(id model.GroupID) bool { return o.world.IsMember(o.viewer, id) })
	want := object{"setBy": withID(setter), "isKept": view.Keep, "viewerGroups": each(own, withID), "list": nil}
	if slices.Contains(o.world.Deleted, setter) {
		want["setBy"] = object{"id": model.Nobody}
	}
	shown := view.Show && o.world.InAudience(o.viewer, tweet)
	if setter == o.viewer || shown {
		want["list"] = object{
			"users": each(first(shortPage, view.Users), withID), "userCount": len(view.Users),
			"groups": each(listed, withID), "groupCount": len(o.world.Undeleted(view.Groups)),
		}
	}
	o.cover("a list is shown to its audience", shown && setter != o.viewer && slices.Contains(view.Users, o.viewer))
	o.cover("a shown list is kept from an author outside it", view.Show && !shown)
	o.cover("a viewer learns their own group", len(own) > 0 && setter != o.viewer)
	return want
}
