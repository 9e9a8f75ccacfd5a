package tweet

import (
	"context"
	"maps"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/text"
)

// MentionsIn gives the names that follow an @ in a tweet's title and content.
func MentionsIn(body access.Body) []string { return text.FindMentions(body.Title, body.Content) }

// BindMentions ties the mentions in new texts to the users who have those names now.
func BindMentions(ctx context.Context, db *ent.Client, bodies ...*access.Body) error {
	found := make([][]string, len(bodies))
	for i, body := range bodies {
		found[i] = MentionsIn(*body)
	}
	owners, err := account.OwnersOf(ctx, db, slices.Concat(found...))
	for i, body := range bodies {
		body.Mentions = owners.Of(found[i]).Encode()
	}
	return err
}

// rebindMentions is BindMentions for an edit, which leaves the mentions that were there as they were.
func rebindMentions(ctx context.Context, db *ent.Client, old access.Body, edited *access.Body) error {
	before, after := MentionsIn(old), MentionsIn(*edited)
	added := slices.DeleteFunc(slices.Clone(after), func(name string) bool { return slices.Contains(before, name) })
	owners, err := account.OwnersOf(ctx, db, added)
	bound := owners.Of(added)
	maps.Copy(bound, old.Mentions.Decode().Of(after))
	edited.Mentions = bound.Encode()
	return err
}
