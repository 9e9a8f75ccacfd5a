package tweet

import (
	"cmp"
	"context"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/social"
)

// New is a tweet to be stored.
type New struct {
	// Row has its body, id, author and times, and from an import what has since been done to it. Insert fills in the rest.
	*access.Row
	// Parent is stored already, or comes earlier in the same call of Insert. A detached reply may have none.
	Parent      *access.Record
	Permissions Permissions
	// HasHistory says that PrivateWriterID is given. Otherwise a restricted reply counts as written while restricted.
	HasHistory bool
}

// removedTweet is the sequence number of a parent or root that was removed before an export.
const removedTweet = -1

// Insert stores tweets. The caller has checked all that they refer to.
func (t *Tweets) Insert(ctx context.Context, tx *changelog.Tx, tweets []New) error {
	var lists []*access.List
	for _, made := range tweets {
		lists = append(lists, made.Permissions.Lists[:]...)
	}
	listIDs, err := t.storeLists(ctx, tx, lists)
	if err != nil {
		return err
	}
	isPublic, err := t.publicParents(ctx, tx, tweets)
	if err != nil {
		return err
	}
	rows := make([]*access.Row, len(tweets))
	for i, made := range tweets {
		made.Seq, made.Version, made.EditorID = tx.NextTweetSeq(), max(made.Version, 1), cmp.Or(made.EditorID, made.AuthorID)
		made.place(listIDs)
		if isPublic[made.Seq] = access.IsPublic(&made.Record, isPublic[made.ParentSeq]); !isPublic[made.Seq] {
			made.countAsPrivate()
		}
		t.Door.TouchNew(ctx, tx, &made.Record)
		rows[i] = made.Row
	}
	insertRows(tx, rows...)
	records := access.RecordsOf(rows)
	if err := requireRoomForFootprints(ctx, tx, records); err != nil {
		return err
	}
	if err := t.announce(ctx, tx, Added, records...); err != nil {
		return err
	}
	social.RecountComments(tx, inheritedSources(records)...)
	return t.Timeline.Add(ctx, tx, rows)
}

// publicParents says which of the parents that are stored already have the public for their audience.
func (t *Tweets) publicParents(ctx context.Context, tx *changelog.Tx, tweets []New) (map[int64]bool, error) {
	var stored []*access.Record
	for _, made := range tweets {
		if made.Parent != nil && made.Parent.Seq != 0 {
			stored = append(stored, made.Parent)
		}
	}
	audiences, err := t.Door.Audiences(ctx, cache.Within(tx), stored...)
	isPublic := map[int64]bool{}
	for i, audience := range audiences {
		isPublic[stored[i].Seq] = audience.Everyone
	}
	return isPublic, err
}

// place puts the tweet in its conversation, with its sources.
func (n New) place(listIDs map[*access.List]int64) {
	if p := n.Parent; p != nil {
		n.ParentSeq, n.ParentTweetID = p.Seq, new(p.ID) // not to keep the parent in memory
		if n.RootSeq, n.StarterID = p.Conversation(), p.Starter(); p.Visibility == access.Detached {
			n.Visibility = access.Detached
		}
	} else if n.Visibility == access.Detached {
		n.ParentSeq, n.RootSeq, n.StarterID = removedTweet, removedTweet, access.Nobody
	}
	for _, right := range access.Rights {
		if n.Settings[right] = settingOf(n.Seq, n.Parent, right, listIDs[n.Permissions.Lists[right]]); n.Visibility == access.Detached {
			n.Settings[right], n.KeptFromID = access.Setting{Source: n.Seq}, 0
		}
	}
	n.ShowsList = n.Permissions.ShowsList && n.Settings[access.View].List != 0
}

func (n New) countAsPrivate() {
	if n.ParentSeq != 0 && !n.HasHistory && !n.IsRemoved() {
		n.NotePrivateWords(n.AuthorID)
		n.NotePrivateWords(n.EditorID)
	}
}

// insertRows is SQL by hand, because building the same statement with ent slows an import down.
func insertRows(tx *changelog.Tx, rows ...*access.Row) {
	const columns = "id, uuid, author_id, create_time, parent_id, parent_uuid, root_id, starter_id, view_list_id, edit_list_id, " +
		"view_source_id, edit_source_id, kept_from_id, private_writer_id, visibility, shows_list, is_closed, " +
		"version, editor_id, update_time, title, content, hashtags, given_hashtags, " +
		"category, location, mentions, is_draft, occur_at, footprint_kind, is_milestone"
	var values []any
	for _, r := range rows {
		values = append(values, r.Seq, r.ID, r.AuthorID, r.CreateTime, database.Nullable(r.ParentSeq), r.ParentTweetID,
			r.RootSeq, r.StarterID, database.Nullable(r.Settings[access.View].List), database.Nullable(r.Settings[access.Edit].List),
			sourceAbove(&r.Record, access.View), sourceAbove(&r.Record, access.Edit),
			r.KeptFromID, r.PrivateWriterID, int64(r.Visibility), r.ShowsList, r.IsClosed,
			r.Version, r.EditorID, r.UpdateTime, r.Title, r.Content, database.JoinLines(r.Hashtags), r.GivenHashtags,
			(*string)(r.Category), r.Location, string(r.Mentions), r.IsDraft)
		if f := r.Footprint; f != nil {
			values = append(values, f.OccurAt, string(f.Kind), f.IsMilestone)
		} else {
			values = append(values, nil, nil, false)
		}
	}
	tx.InsertValues("tweets ("+columns+")", values...)
}
