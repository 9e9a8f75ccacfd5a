package api

import (
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestAKeyedTweetIsPostedOnceHoweverOftenItIsSent(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	nodes := []*apptest.Node{site.Start(t), site.Start(t)}
	users := nodes[0].Users(2)
	listed := vars{"inheritViewPermissions": false, "inheritEditPermissions": true, "viewPermissionsUserIds": []int{2}}
	input := vars{"content": "Once", "idempotencyKey": "k", "permissions": listed}

	ids := make([]string, 8)
	var tries sync.WaitGroup
	for i := range ids {
		author := nodes[i%2].As(1)
		tries.Go(func() { ids[i] = author.Do(createTweet, vars{"input": input}).Get("createTweet.id").Str })
	}
	tries.Wait()
	listedIDs := users[2].Do(`{ paginateTweets { nodes { id } } }`, nil).Get("paginateTweets.nodes.#.id").Raw
	for _, id := range ids {
		assert.JSONEq(t, `["`+id+`"]`, listedIDs)
	}

	for _, change := range []vars{
		{"content": "Twice"}, {"permissions": nil}, {"parentTweetId": ids[0]},
		{"permissions": vars{"inheritViewPermissions": false, "inheritEditPermissions": true}},
	} {
		other := maps.Clone(input)
		maps.Copy(other, change)
		assertField(t, "idempotencyKey", users[1].Fails(conflict, createTweet, vars{"input": other}))
	}
	users[1].Do(updateTweet, vars{"id": ids[0], "input": vars{"content": "Edited"}})
	assert.Equal(t, ids[0], users[1].Do(createTweet, vars{"input": input}).Get("createTweet.id").Str, "a late retry")
	users[1].Fails(conflict, createTweet, vars{"input": vars{"content": "Edited", "idempotencyKey": "k", "permissions": listed}})
	assert.NotEqual(t, ids[0], users[2].Do(createTweet, vars{"input": input}).Get("createTweet.id").Str, "keys are personal")

	users[1].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": ids[0]})
	assert.Contains(t, users[1].On(nodes[1]).Fails(conflict, createTweet, vars{"input": input}).Raw, "removed")
	assert.False(t, readTweet(users[1], ids[0], "id").IsObject())

	for _, input["idempotencyKey"] = range []string{"", strings.Repeat("k", 201)} {
		assertField(t, "idempotencyKey", users[1].Fails(badInput, createTweet, vars{"input": input}))
	}
}
