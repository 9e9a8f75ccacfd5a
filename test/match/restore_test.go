package match

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/backup"
	"github.com/pharos-server/pharos/internal/platform/database"
)

func TestARestoreDoesNotTrustTheIndexOfTheLostFuture(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		var file bytes.Buffer
		_, err := backup.Write(t.Context(), &file, c.App.DB, c.App.Blobs)
		require.NoError(t, err)
		add := func(node *apptest.Node, user, n int, title string) {
			node.Import(fmt.Sprintf(`{"type":"footprint","id":%q,"authorId":%d,"title":%q,"occurAt":"202%d-06-01"}`,
				footprintID(user, n), user, title, n))
		}
		add(c.Node, teacherToPilot, 5, "Gardener")
		c.AwaitStories()
		ask(c.users[asker], toDevelop) // the index has now seen the next revision

		site := apptest.NewSite(t).WithModel(t)
		site.Server.Worker, site.Store.QdrantURL = false, c.site.Store.QdrantURL
		db, err := database.OpenAsItIs(site.Store.MySQLDSN, site.Store.DataDir)
		require.NoError(t, err)
		_, err = backup.Restore(t.Context(), &file, db, c.App.Blobs, false)
		require.NoError(t, errors.Join(err, db.Close()))
		restored := site.Start(t)

		// The same revision now stands for another story, made while the index was out of reach.
		site.Store.QdrantURL = ""
		apart := site.Start(t)
		add(apart, newcomer, 0, "Hospital nurse")
		add(apart, newcomer, 1, "Software developer")
		apart.AwaitStories()
		assert.Subset(t, peopleIn(ask(c.users[asker].On(restored), toDevelop)), []int{newcomer, nurseToDeveloper})
	})
}
