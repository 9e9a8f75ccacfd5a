package email

import (
	"context"

	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// PruneFiles deletes this node's .eml files that are old, or are to or about someone whose account has been deleted.
func (m *Mailer) PruneFiles(ctx context.Context) error {
	return m.Sender.PruneFiles(ctx, func(userIDs []int64) (deleted []int64, err error) {
		err = database.InChunks(userIDs, func(chunk []int64) error {
			found, err := m.DB.Client.User.Query().Where(user.IDIn(chunk...), user.Deleted(true)).IDs(ctx)
			deleted = append(deleted, found...)
			return err
		})
		return deleted, err
	})
}
