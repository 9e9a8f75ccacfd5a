package tweet

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/accesslist"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// A write finds a stored list by its digest, so one that has either of these in its place gains no new tweets.
const (
	retired  = "retired "
	unshared = "unshared "
)

// listsPerWrite is few, since each may have two thousand members.
const listsPerWrite = 20

// PruneLists deletes the view and edit lists that no tweet uses. No index leads from a list to its tweets, so a write
// cannot check that. Instead one call retires the lists that it finds unused, and the next deletes those that still are.
func (t *Tweets) PruneLists(ctx context.Context) error {
	db := t.DB.Client
	// The last list always stays, so that no id is handed out twice: caches keep a list by its id for good.
	next, err := database.NextID(ctx, db, accesslist.Table)
	if err != nil {
		return err
	}
	last := next - 1
	wasRetired, used := make([]bool, next), make([]bool, next)
	mark := func(marks []bool, ids ...int64) {
		for _, id := range ids {
			if id < last {
				marks[id] = true
			}
		}
	}
	// Only a list that was retired before the tweets are read is sure to stay unused.
	var view, edit int64
	err = database.EachRow(ctx, db, "SELECT id FROM access_lists WHERE digest LIKE '"+retired+"%'",
		[]any{&view}, func() { mark(wasRetired, view) })
	if err != nil {
		return err
	}
	err = database.EachRow(ctx, db, "SELECT COALESCE(view_list_id, 0), COALESCE(edit_list_id, 0) FROM tweets "+
		"WHERE view_list_id IS NOT NULL OR edit_list_id IS NOT NULL", []any{&view, &edit}, func() { mark(used, view, edit) })
	if err != nil {
		return err
	}

	for after := int64(0); ; {
		page, err := db.AccessList.Query().Where(accesslist.IDGT(after), accesslist.IDLT(last)).
			Order(accesslist.ByID()).Limit(database.ChunkSize).All(ctx)
		if len(page) == 0 || err != nil {
			return err
		}
		after = page[len(page)-1].ID
		// A list that is in use and not retired needs nothing, nor one that another node has retired just now.
		page = slices.DeleteFunc(page, func(list *ent.AccessList) bool {
			return !wasRetired[list.ID] && (used[list.ID] || strings.HasPrefix(list.Digest, retired))
		})
		for lists := range slices.Chunk(page, listsPerWrite) {
			err := t.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
				for _, list := range lists {
					if err := t.pruneList(ctx, tx, list.ID, wasRetired[list.ID], used[list.ID]); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
}

func (t *Tweets) pruneList(ctx context.Context, tx *changelog.Tx, id int64, wasRetired, used bool) error {
	if wasRetired && !used {
		if err := t.Timeline.ForgetList(ctx, tx, id); err != nil {
			return err
		}
		_, err := tx.AccessList.Delete().Where(accesslist.ID(id)).Exec(ctx) // its members go with it
		return err
	}
	state := retired
	if used { // a tweet took it up between the last call's read and its write
		state = unshared
	}
	_, err := tx.ExecContext(ctx, "UPDATE access_lists SET digest = ? WHERE id = ?", fmt.Sprint(state, id), id)
	return err
}
