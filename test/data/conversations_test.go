package data

import (
	"bytes"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestTheFirstReleasesConversationsFollowTodaysRules(t *testing.T) {
	t.Parallel()
	first := fixture(filepath.Join(releases, "v0.1.0"))
	id := func(n int) vars { return vars{"id": fmt.Sprintf("00000000-0000-4000-8000-%012d", n)} }
	visible := func(viewer *apptest.Client, numbers ...int) (found []int) {
		for _, n := range numbers {
			if viewer.Do(`query($id: ID!) { canViewTweet(tweetId: $id) }`, id(n)).Get("canViewTweet").Bool() {
				found = append(found, n)
			}
		}
		return found
	}
	check := func(t *testing.T, node *apptest.Node) {
		finishWork(t, node)
		node.As(1).Do(`mutation($id: ID!) {
			setTweetPermissions(id: $id, input: {inheritViewPermissions: true, inheritEditPermissions: true}) { id } }`, id(2))
		assert.Equal(t, []int{2, 91}, visible(node.Client, 2, 3, 21, 22, 23, 24, 25, 91), "what was restricted counts as private")
		assert.Equal(t, []int{3, 21, 22, 25}, visible(node.As(3), 3, 21, 22, 23, 24, 25))

		assert.Equal(t, []int{50, 52}, visible(node.Client, 50, 51, 52), "the starter blocks the author of 51")
		node.As(4).Do(`mutation($id: ID!) { closeConversation(id: $id) { id } }`, id(52))
		closed := node.Do(`query($id: ID!) { tweet(id: $id) { conversationIsClosed } }`, id(50))
		assert.True(t, closed.Get("tweet.conversationIsClosed").Bool())

		node.As(1).Do(`mutation { updateProfile(input: {userName: "adele"}) { id } }`, nil)
		for n, wanted := range map[int]string{40: `["1"]`, 41: `["1"]`, 42: `["6","7","2"]`} {
			parts := node.Do(`query($id: ID!) { tweet(id: $id) { parts { user { id } } } }`, id(n))
			assert.Equal(t, wanted, parts.Get("tweet.parts.#.user.id").Raw, "tweet %d", n)
		}
	}
	t.Run("backup", func(t *testing.T) {
		site := fixtureSite(t)
		require.NoError(t, restore(t, site, read(t, first.backup())))
		node := site.Start(t)
		assert.Empty(t, visible(node.Client, 80, 81), "an erasure that was cut short shows nothing")
		check(t, node)
		assert.Equal(t, []int{81, 82}, visible(node.Client, 70, 71, 72, 80, 81, 82))
		assert.Equal(t, []int{71}, visible(node.As(3), 70, 71, 72))
	})
	t.Run("export", func(t *testing.T) {
		node := fixtureSite(t).Start(t)
		_, err := node.App.Importer.Import(t.Context(), bytes.NewReader(read(t, first.export())))
		require.NoError(t, err)
		check(t, node)
	})
}
