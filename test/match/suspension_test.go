package match

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASuspendedPersonIsNoRoleModel(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		require.NoError(t, c.App.Accounts.SetAdmin(t.Context(), "user1", true))
		admin, whom := c.users[asker], vars{"id": nurseToDeveloper}
		before := peopleIn(ask(admin, toDevelop))
		require.Contains(t, before, nurseToDeveloper)
		admin.Do(`mutation($id: ID!) { suspendUser(id: $id, reason: "Spam") { id } }`, whom)
		during := peopleIn(ask(admin, toDevelop))
		assert.NotContains(t, during, nurseToDeveloper)
		assert.Contains(t, during, bakerToDeveloper)
		admin.Do(`mutation($id: ID!) { liftSuspension(id: $id) { id } }`, whom)
		assert.Equal(t, before, peopleIn(ask(admin, toDevelop)))
	})
}
