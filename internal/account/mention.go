package account

import (
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

// OwnersOf finds the users whom some mentions may stand for.
func OwnersOf(ctx context.Context, db *ent.Client, mentions []string) (text.Owners, error) {
	owners := text.Owners{}
	return owners, database.InChunks(text.AllReadings(mentions), func(names []string) error {
		rows, err := db.User.Query().Where(user.UserNameKeyIn(names...)).Select(user.FieldUserNameKey).All(ctx)
		for _, row := range rows {
			owners[row.UserNameKey] = row.ID
		}
		return err
	})
}
