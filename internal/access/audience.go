package access

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Audience is who a view source lets in. The zero value lets in nobody.
type Audience struct {
	Everyone bool
	// ListID is zero for a draft, which is for SetterID alone.
	ListID, SetterID int64
}

// audienceOf is the one place that says what is public. A nil source is one that has been removed.
func audienceOf(source *Record) Audience {
	switch {
	case source == nil || source.Visibility == Detached:
		return Audience{}
	case source.IsDraft:
		return Audience{SetterID: source.AuthorID}
	case source.Settings[View].List != 0:
		return Audience{ListID: source.Settings[View].List, SetterID: cmp.Or(source.KeptFromID, source.AuthorID)}
	default:
		return Audience{Everyone: source.StarterID == 0}
	}
}

// IsPublic reports whether the audience of a tweet that is not yet stored will be everyone, given whether its parent's is.
func IsPublic(record *Record, parentIsPublic bool) bool {
	if record.IsSource(View) {
		return audienceOf(record).Everyone
	}
	return parentIsPublic
}

// PublicRootSQL is the condition on the tweets table for a top-level tweet whose audience is everyone. It is for
// choosing among more rows than could be checked one by one.
const PublicRootSQL = "(parent_id IS NULL AND view_list_id IS NULL AND NOT is_draft)"

// SharesAudienceSQL is the condition on a reply that inherits, in the tweets table, for being seen by its whole audience.
var SharesAudienceSQL = fmt.Sprintf("(visibility = %d AND author_id <> %d AND NOT EXISTS "+
	"(SELECT 1 FROM shuns WHERE user_id = starter_id AND is_block = 1 AND other_id = author_id))", Shown, Nobody)

// HeirsSQL selects, as seq, the replies that inherit a right through some tweets, to any depth.
func HeirsSQL(right Right, seqs []int64) string {
	return BelowSQL(seqs, fmt.Sprintf("%s_list_id IS NULL AND visibility <> %d", right.Name(), Detached))
}

// BelowSQL selects, as seq, the replies below some tweets, going down only through those that meet a condition.
func BelowSQL(seqs []int64, condition string) string {
	return fmt.Sprintf(`WITH RECURSIVE below (seq) AS (
		SELECT id FROM tweets WHERE parent_id IN %s AND %s
		UNION SELECT id FROM below JOIN tweets ON parent_id = seq WHERE %[2]s
	) SELECT seq FROM below`, database.Tuple(seqs...), condition)
}

// Name begins the columns, and the API's fields, of a right that has a list.
func (r Right) Name() string { return [...]string{View: "view", Edit: "edit"}[r] }

// Audiences gives each record's audience. A nil record has none.
func (f *Facts) Audiences(ctx context.Context, at cache.Snapshot, records ...*Record) ([]Audience, error) {
	sources, err := f.Sources(ctx, at, View, records)
	audiences := make([]Audience, len(records))
	for i, source := range sources {
		audiences[i] = audienceOf(source)
	}
	return audiences, err
}

// Audience is Audiences for one record.
func (f *Facts) Audience(ctx context.Context, at cache.Snapshot, record *Record) (Audience, error) {
	audiences, err := f.Audiences(ctx, at, record)
	return audiences[0], err
}

// Members is an audience spelt out, for those who index or sift by it. Its users include the setter.
type Members struct {
	Everyone bool
	List
}

// MembersOf spells out each audience.
func (f *Facts) MembersOf(ctx context.Context, at cache.Snapshot, audiences ...Audience) ([]Members, error) {
	var ids []int64
	for _, audience := range audiences {
		if audience.ListID != 0 {
			ids = append(ids, audience.ListID)
		}
	}
	lists, err := f.Lists.GetAll(ctx, at, ids)
	if err != nil {
		return nil, err
	}
	members := make([]Members, len(audiences))
	for i, audience := range audiences {
		if members[i].Everyone = audience.Everyone; audience.ListID != 0 {
			members[i].List, lists = lists[0], lists[1:]
		}
		if audience.SetterID > 0 {
			members[i].UserIDs = idset.With(members[i].UserIDs, audience.SetterID, true)
		}
	}
	return members, nil
}

// Include reports whether someone is in the audience. It asks for their groups, a sorted set, only if it needs them.
func (m Members) Include(userID int64, groupsOf func() ([]int64, error)) (bool, error) {
	if named := m.Everyone || idset.Has(m.UserIDs, userID); named || len(m.GroupIDs) == 0 {
		return named, nil
	}
	many, err := groupsOf()
	few := m.GroupIDs
	if len(few) > len(many) {
		few, many = many, few
	}
	return slices.ContainsFunc(few, func(id int64) bool { return idset.Has(many, id) }), err
}
