package transfer

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/bowl"
	"github.com/pharos-server/pharos/ent/revision"
	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/tweet"
)

// tweets writes them in the order of their making, which puts parents first. Their earlier versions follow each chunk,
// since an import stores a run of lines of one type together.
func (x *export) tweets(ctx context.Context) error {
	return x.inChunks(ctx, enttweet.Table, enttweet.FieldAuthorID, func(seqs []int64) error {
		rows, err := x.rows(ctx, seqs)
		if err != nil {
			return err
		}
		lists, err := listsOf(ctx, x.db, rows)
		if err != nil {
			return err
		}
		images, err := media.SetsOf(ctx, x.db, seqs)
		if err != nil {
			return err
		}
		bowls, err := bowlsOf(ctx, x.db, seqs)
		if err != nil {
			return err
		}
		var edited []*access.Row
		for _, row := range rows {
			if err := x.write(x.tweetLine(row, lists, images[row.Seq], bowls[row.Seq])); err != nil {
				return err
			}
			if row.Version > 1 {
				edited = append(edited, row)
			}
		}
		return x.revisions(ctx, edited)
	})
}

// rows reads tweets in order. A reply whose parent is still being removed comes as it will be left.
func (x *export) rows(ctx context.Context, seqs []int64) ([]*access.Row, error) {
	stored, err := access.LoadUnchecked(ctx, x.db, seqs)
	if err != nil {
		return nil, err
	}
	orphans, err := database.IDs(ctx, x.db, "SELECT id FROM tweets t WHERE id IN "+database.Tuple(seqs...)+
		" AND parent_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM tweets WHERE id = t.parent_id)")
	for _, seq := range orphans {
		stored[seq].Visibility = access.Detached
	}
	return each(seqs, func(seq int64) *access.Row { return stored[seq] }), err
}

func bodyLine(body access.Body) object {
	line := object{
		"title": unlessZero(body.Title), "content": body.Content, "hashtags": unlessEmpty(body.Hashtags[:body.GivenHashtags]),
		"category": unlessZero(body.Category), "location": unlessZero(body.Location),
	}
	if len(tweet.MentionsIn(body)) > 0 { // even if none is bound, or an import would bind them afresh
		line["mentions"] = body.Mentions.Decode()
	}
	return line
}

func (x *export) tweetLine(r *access.Row, lists map[int64]access.List, images media.Set, advice *ent.Bowl) (string, object) {
	line := bodyLine(r.Body)
	line["id"], line["authorId"], line["parentTweetId"] = r.ID, r.AuthorID, unlessZero(r.ParentTweetID)
	line["createTime"], line["updateTime"] = r.CreateTime, r.UpdateTime
	line["imageIds"], line["coverImageId"] = unlessEmpty(images.Inline), unlessZero(images.Cover)
	if r.Version > 1 {
		line["version"], line["lastEditorId"] = r.Version, r.EditorID
	}
	line["permissions"] = x.permissions(&r.Record, lists)
	line["isClosed"], line["isHidden"] = unlessZero(r.IsClosed), unlessZero(r.IsHidden())
	line["isDetached"] = unlessZero(r.Visibility == access.Detached)
	if r.IsRemoved() {
		line["isRemoved"], line["authorId"], line["content"] = true, nil, nil
	} else if r.ParentSeq != 0 && x.owner == nil {
		line["privateWriterIds"] = r.PrivateWriters()
	}
	switch f := r.Footprint; {
	case f != nil:
		line["occurAt"], line["kind"] = time.Unix(f.OccurAt, 0).UTC().Format(time.RFC3339), f.Kind
		line["isMilestone"], line["isDraft"] = unlessZero(f.IsMilestone), unlessZero(r.IsDraft)
		return "footprint", line
	case advice != nil:
		// Accepting is the recipient's doing, and so not among the author's own data.
		line["isAccepted"] = unlessZero(x.owner == nil && advice.AcceptedVersion == r.Version)
		return "bowl", line
	}
	return "tweet", line
}

// permissions is nil for a tweet that inherits both settings.
func (x *export) permissions(r *access.Record, lists map[int64]access.List) any {
	view, edit := r.Settings[access.View].List, r.Settings[access.Edit].List
	if view == 0 && edit == 0 {
		return nil
	}
	permissions := object{"inheritViewPermissions": view == 0, "inheritEditPermissions": edit == 0}
	for _, right := range access.Rights {
		list := lists[r.Settings[right].List]
		if right == access.View && r.KeptFromID != 0 && x.owner != nil { // the list is someone else's
			continue
		}
		permissions[tweet.UserField(right)], permissions[tweet.GroupField(right)] = list.UserIDs, list.GroupIDs
	}
	if r.ShowsList {
		permissions["showViewList"] = true
	}
	if r.KeptFromID != 0 {
		permissions["keptFromId"] = r.KeptFromID
	}
	return permissions
}

// listsOf reads the tweets' own lists, less the users and groups that have been deleted.
func listsOf(ctx context.Context, db *ent.Client, rows []*access.Row) (map[int64]access.List, error) {
	ids := []int64{}
	for _, row := range rows {
		ids = append(ids, row.Settings[access.View].List, row.Settings[access.Edit].List)
	}
	ids = idset.Of(ids)
	undeleted := func(kind string) (map[int64][]int64, error) {
		table := fmt.Sprintf("access_list_%ss JOIN `%[1]ss` named ON named.id = %[1]s_id AND NOT named.deleted", kind)
		return database.Edges(table, "access_list_id", kind+"_id")(ctx, db, ids)
	}
	users, err := undeleted("user")
	if err != nil {
		return nil, err
	}
	groups, err := undeleted("group")
	lists := make(map[int64]access.List, len(ids))
	for _, id := range ids {
		lists[id] = access.List{UserIDs: users[id], GroupIDs: groups[id]}
	}
	return lists, err
}

func bowlsOf(ctx context.Context, db *ent.Client, seqs []int64) (map[int64]*ent.Bowl, error) {
	rows, err := db.Bowl.Query().Where(bowl.IDIn(seqs...)).All(ctx)
	bowls := map[int64]*ent.Bowl{}
	for _, row := range rows {
		bowls[row.ID] = row
	}
	return bowls, err
}

const revisionsPerQuery = 200

// revisions reads those of several tweets together, while they fit in one query.
func (x *export) revisions(ctx context.Context, edited []*access.Row) error {
	for len(edited) > 0 {
		ids, versions := map[int64]uuid.UUID{}, 0
		for ; len(edited) > 0 && (versions == 0 || versions+edited[0].Version <= revisionsPerQuery); edited = edited[1:] {
			ids[edited[0].Seq], versions = edited[0].ID, versions+edited[0].Version
		}
		for first := 1; first < versions; first += revisionsPerQuery {
			if err := x.revisionsFrom(ctx, ids, first); err != nil {
				return err
			}
		}
	}
	return nil
}

func (x *export) revisionsFrom(ctx context.Context, ids map[int64]uuid.UUID, first int) error {
	rows, err := x.db.Revision.Query().Order(revision.ByTweetID(), revision.ByVersion()).Where(
		revision.TweetIDIn(slices.Collect(maps.Keys(ids))...), revision.VersionGTE(first), revision.VersionLT(first+revisionsPerQuery),
	).All(ctx)
	if err != nil {
		return err
	}
	for _, row := range rows {
		earlier := tweet.RevisionOf(row)
		line := bodyLine(earlier.Body)
		line["tweetId"], line["version"] = ids[row.TweetID], earlier.Version
		line["editorId"], line["createTime"] = earlier.EditorID, earlier.CreateTime
		if err := x.write("revision", line); err != nil {
			return err
		}
	}
	return nil
}

func uuidsOf(ids []tweetID) []uuid.UUID {
	return each(ids, func(id tweetID) uuid.UUID { return uuid.UUID(id) })
}
