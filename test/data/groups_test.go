package data

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGroupsThatWereMadeOrUsedInTheFirstReleaseAreAccepted(t *testing.T) {
	t.Parallel()
	site := fixtureSite(t)
	require.NoError(t, restore(t, site, read(t, fixture(filepath.Join(releases, "v0.1.0")).backup())))
	node := site.Start(t)
	finishWork(t, node)
	// User 1 made their groups, and 11 posted to the cohort whose owner was being erased. Nobody else named a group.
	for userID, wanted := range map[int64]string{1: "[true,true,true]", 2: "[false,false]", 11: "[true]", 12: "[false]"} {
		groups := node.As(userID).Do(`{ myGroups { nodes { viewerAccepted } } }`, nil)
		assert.Equal(t, wanted, groups.Get("myGroups.nodes.#.viewerAccepted").Raw, "user %d", userID)
	}
}
