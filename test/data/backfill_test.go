package data

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheFirstReleasesNamesAndSuspensionsCount(t *testing.T) {
	t.Parallel()
	site := fixtureSite(t)
	require.NoError(t, restore(t, site, read(t, fixture(filepath.Join(releases, "v0.1.0")).backup())))
	node := site.Start(t)
	const rename = `mutation($name: String) { updateProfile(input: {userName: $name, lifeRole: "Baker"}) { id } }`
	eve := node.As(5)
	eve.Fails("CONFLICT", rename, vars{"name": "\u0430da"})
	eve.Fails("CONFLICT", `mutation { updateCard(input: {slug: "ben-bakes"}) { id } }`, nil)
	node.As(2).Do(`mutation { updateCard(input: {slug: null}) { id } }`, nil)
	eve.Fails("CONFLICT", `mutation { updateCard(input: {slug: "ben-bakes"}) { id } }`, nil)
	node.As(6).Do(rename, vars{"name": "maria"})
	node.As(7).Do(rename, vars{"name": "m\u0430ria"})

	const ofSuspended = "counted_tweets WHERE author_id = 8"
	require.NotZero(t, count(t, node, ofSuspended))
	finishWork(t, node)
	assert.Zero(t, count(t, node, ofSuspended))
}
