package group

import (
	"context"
	"maps"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/groupresponse"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

var responsesKind = changelog.NewKind("responses of a user to groups")

// response is what a person has done about a group. Anyone can be put into one, so membership shows no trust in it.
type response string

const (
	accepted response = "ACCEPTED"
	left     response = "LEFT"
	// pending is stored for someone who was made the owner of a group that they had not accepted.
	pending response = "PENDING"
)

// responses are one person's, by group.
type responses map[int64]response

// accept reports whether the person has accepted a group. An owner with no response to it is the one who made it.
func (r responses) accept(userID int64, of *Group) bool {
	given, hasResponded := r[of.ID]
	return given == accepted || !hasResponded && of.CreatorID == userID
}

func newResponseTable(c *cache.Cache) *cache.Table[int64, responses] {
	return cache.NewTable(c, cache.Spec[int64, responses]{
		Name: "group responses", Percent: 1, Topic: responsesKind.Of, Load: loadResponses,
		Size: func(r responses) int { return 48 * len(r) }, ForWrite: maps.Clone[responses],
	})
}

func loadResponses(ctx context.Context, db *ent.Client, userIDs []int64) (map[int64]responses, error) {
	rows, err := db.GroupResponse.Query().Where(groupresponse.UserIDIn(userIDs...)).All(ctx)
	all := map[int64]responses{}
	for _, row := range rows {
		if all[row.UserID] == nil {
			all[row.UserID] = responses{}
		}
		all[row.UserID][row.GroupID] = response(row.Response)
	}
	return all, err
}

// IsAccepted reports whether the viewer made, accepted or has used a group.
func (g *Groups) IsAccepted(ctx context.Context, viewer *access.Viewer, of *Group) (bool, error) {
	given, err := g.responses.LatestOne(ctx, viewer.ID)
	return given.accept(viewer.ID, of), err
}

// Accept records that the viewer knows a group that they were put into.
func (g *Groups) Accept(ctx context.Context, viewer *access.Viewer, id int64) (*Group, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, g.log, func(ctx context.Context, tx *changelog.Tx) (*Group, error) {
		found, err := g.readableWithin(ctx, tx, viewer, "id", id)
		if err != nil {
			return nil, err
		}
		return found[0], g.accept(ctx, tx, viewer.ID, found)
	})
}

// accept takes no statement if the groups are accepted already and the person's responses are cached.
func (g *Groups) accept(ctx context.Context, tx *changelog.Tx, userID int64, groups []*Group) error {
	if len(groups) == 0 {
		return nil
	}
	given, err := g.responses.Get(ctx, cache.Within(tx), userID)
	if err != nil {
		return err
	}
	for _, one := range groups {
		if !given.accept(userID, one) {
			respond(tx, userID, one.ID, accepted)
		}
	}
	return nil
}

func respond(tx *changelog.Tx, userID, groupID int64, given response) {
	tx.Touch(responsesKind.Of(userID))
	tx.ReplaceValues("group_responses (user_id, group_id, response, create_time)", userID, groupID, string(given), tx.Now)
}
