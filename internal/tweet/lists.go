package tweet

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/accesslist"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// storeLists gives the id of each list, storing those that no tweet has used before. A nil list gets none.
func (t *Tweets) storeLists(ctx context.Context, tx *changelog.Tx, lists []*access.List) (map[*access.List]int64, error) {
	byDigest := map[string][]*access.List{}
	for _, list := range lists {
		if list != nil {
			hash := sha256.Sum256(fmt.Append(nil, list.UserIDs, list.GroupIDs))
			digest := hex.EncodeToString(hash[:])
			byDigest[digest] = append(byDigest[digest], list)
		}
	}
	ids := make(map[*access.List]int64, len(byDigest))
	assign := func(digest string, id int64) {
		for _, list := range byDigest[digest] {
			ids[list] = id
		}
		t.Door.Lists.Put(ctx, tx, id, byDigest[digest][0].Clone())
		delete(byDigest, digest)
	}
	err := database.InChunks(slices.Collect(maps.Keys(byDigest)), func(digests []string) error {
		stored, err := tx.AccessList.Query().Where(accesslist.DigestIn(digests...)).All(ctx)
		for _, row := range stored {
			assign(row.Digest, row.ID)
		}
		return err
	})
	if len(byDigest) == 0 || err != nil {
		return ids, err
	}

	nextID, err := database.NextID(ctx, tx.Client, accesslist.Table)
	if err != nil {
		return nil, err
	}
	var rows []*ent.AccessListCreate
	var users, groups []string
	for digest, equal := range byDigest {
		rows = append(rows, tx.AccessList.Create().SetID(nextID).SetDigest(digest))
		users = database.AppendEdges(users, nextID, equal[0].UserIDs)
		groups = database.AppendEdges(groups, nextID, equal[0].GroupIDs)
		assign(digest, nextID)
		nextID++
	}
	err = database.InChunks(rows, func(chunk []*ent.AccessListCreate) error {
		return tx.AccessList.CreateBulk(chunk...).Exec(ctx)
	})
	if err != nil {
		return nil, err
	}
	tx.Insert("access_list_users (access_list_id, user_id)", users)
	tx.Insert("access_list_groups (access_list_id, group_id)", groups)
	return ids, nil
}
