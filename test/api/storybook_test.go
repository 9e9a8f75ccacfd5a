package api

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

const (
	createFootprint  = `mutation($input: FootprintInput!) { createFootprint(input: $input) { id } }`
	publishFootprint = `mutation($id: ID!) { publishFootprint(id: $id) { id } }`
	updateFootprint  = `mutation($id: ID!, $input: UpdateFootprintInput!) { updateFootprint(id: $id, input: $input) { id } }`
	createBowl       = `mutation($input: BowlInput!) { createBowl(input: $input) { id } }`
	updateCard       = `mutation($input: UpdateCardInput!) { updateCard(input: $input) { slug } }`
)

func draft(c *client, input vars) string {
	return c.Do(createFootprint, vars{"input": input}).Get("createFootprint.id").String()
}

func footprint(c *client, input vars) string {
	return c.Do(publishFootprint, vars{"id": draft(c, input)}).Get("publishFootprint.id").String()
}

func TestAFootprintGoesFromAnEmptyDraftToAMentorsEdit(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	author, mentor := users[1], users[2]
	id := draft(author, vars{"permissions": permissions(&list{users: []int{2}}, &list{users: []int{2}})})
	assertField(t, "content", author.Fails(badInput, publishFootprint, vars{"id": id}))
	mentor.Fails(notFound, publishFootprint, vars{"id": id})

	cover, inline := author.Upload(apptest.PNG(t, 4, 4), ""), author.Upload(apptest.PNG(t, 2, 2), "")
	author.Do(updateTweet, vars{"id": id, "input": vars{"title": "Born", "imageIds": []string{inline.Get("id").String()}}})
	settings := vars{"occurAt": -9e8, "kind": "LIFE", "coverImageId": cover.Get("id").String()}
	author.Do(updateFootprint, vars{"id": id, "input": settings})
	assert.Equal(t, "null", readTweet(mentor, id, "id").Raw)
	author.Do(publishFootprint, vars{"id": id})
	author.Do(publishFootprint, vars{"id": id})

	mentor.Do(updateTweet, vars{"id": id, "input": vars{"content": "By the sea"}})
	mentor.Fails(forbidden, updateFootprint, vars{"id": id, "input": vars{"isMilestone": true}})
	assert.JSONEq(t, `{"title":"Born","content":"By the sea","occurAt":-900000000,"footprintKind":"LIFE","isDraft":false,
		"cover":{"width":4},"images":[{"width":2}]}`,
		readTweet(mentor, id, "title content occurAt footprintKind isDraft cover { width } images { width }").Raw)

	oldCover := readTweet(author, id, "cover { url }").Get("cover.url").String()
	require.Equal(t, 200, author.Fetch(oldCover).Status)
	author.Do(updateFootprint, vars{"id": id, "input": vars{"coverImageId": inline.Get("id").String()}})
	assert.JSONEq(t, `{"cover":{"width":2},"images":[{"width":2}]}`, readTweet(mentor, id, "cover { width } images { width }").Raw)
	assert.Equal(t, 404, author.Fetch(oldCover).Status)
}

func TestFootprintMistakesNameTheirField(t *testing.T) {
	t.Parallel()
	me := apptest.Start(t).Users(1)[1]
	plain := me.Post(vars{"content": "A quick post"})
	assertField(t, "occurAt", me.Fails(badInput, createFootprint, vars{"input": vars{"occurAt": 1262304000000}}))
	assertField(t, "coverImageId", me.Fails(notFound, createFootprint, vars{"input": vars{"coverImageId": unknownTweet}}))
	assertField(t, "id", me.Fails(badInput, publishFootprint, vars{"id": plain}))
	assertField(t, "id", me.Fails(badInput, updateFootprint, vars{"id": plain, "input": vars{}}))
	assertField(t, "footprintId", me.Fails(badInput, createBowl, vars{"input": vars{"footprintId": plain, "content": "Do"}}))
	assertField(t, "pinnedFootprintId", me.Fails(badInput, updateCard, vars{"input": vars{"pinnedFootprintId": plain}}))
}

func TestAPersonHasAtMostFiveThousandFootprints(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	me := node.Users(1)[1]
	var lines []string
	for _, n := range oneTo(4999) {
		lines = append(lines, fmt.Sprintf(`{"type":"footprint","id":%q,"authorId":1,"title":"Day","occurAt":-%d}`, numbered(n), n))
	}
	node.Import(lines...)
	draft(me, vars{})
	assert.Contains(t, me.Fails(badInput, createFootprint, vars{"input": vars{}}).Raw, "5000")
	assert.JSONEq(t, `{"previousFootprint":{"occurAt":-8},"nextFootprint":{"occurAt":-6}}`,
		readTweet(me, numbered(7), "previousFootprint { occurAt } nextFootprint { occurAt }").Raw)
}

func TestBowlsKeepTheirOrderWhilePushesMove(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(6)
	id := footprint(users[1], vars{"title": "Stuck"})
	var bowls []string
	for pushes := range 4 {
		bowl := users[2].Do(createBowl, vars{"input": vars{"footprintId": id, "content": "Try"}}).Get("createBowl.id").String()
		for _, backer := range users[3 : 6-pushes] {
			engage(backer, "pushBowl", bowl)
		}
		bowls = append(bowls, bowl)
	}
	const query = `query($id: ID!, $after: String) { tweet(id: $id) { bowls(limit: 2, after: $after) { nodes { id } endCursor } } }`
	first := users[0].Do(query, vars{"id": id}).Get("tweet.bowls")
	assert.Equal(t, bowls[:2], texts(first.Get("nodes.#.id")))
	for _, backer := range users[3:] {
		engage(backer, "unpushBowl", bowls[0])
		engage(backer, "pushBowl", bowls[3])
	}
	second := users[0].Do(query, vars{"id": id, "after": first.Get("endCursor").String()})
	assert.Equal(t, bowls[2:], texts(second.Get("tweet.bowls.nodes.#.id")))
	assert.Equal(t, []string{bowls[3], bowls[1]}, texts(users[0].Do(query, vars{"id": id}).Get("tweet.bowls.nodes.#.id")))
}

func TestACardsSlugCanBeChangedOrTurnedOff(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	set := func(input vars) string {
		return users[1].Do(updateCard, vars{"input": input}).Get("updateCard.slug").String()
	}
	owner := func(slug string) string {
		const query = `query($slug: String!) { card(slug: $slug) { user { id } } }`
		return users[0].Do(query, vars{"slug": slug}).Get("card.user.id").String()
	}
	random := set(vars{})
	assert.Regexp(t, `^[a-z0-9]{16}$`, random)
	assert.Equal(t, random, set(vars{}))
	assert.Equal(t, "1", owner(random))

	assert.Equal(t, "my-card", set(vars{"slug": " My-Card "}))
	assert.Equal(t, []string{"", "1"}, []string{owner(random), owner("MY-CARD")})
	users[2].Fails(conflict, updateCard, vars{"input": vars{"slug": "my-card"}})
	assertField(t, "slug", users[1].Fails(badInput, updateCard, vars{"input": vars{"slug": "../a"}}))
	set(vars{"isOn": false})
	assert.Empty(t, owner("my-card"))
	assert.NotContains(t, []string{random, "my-card"}, set(vars{"slug": nil}))
}

func TestARemovalThatRacesWithPublishingStillRemoves(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	me := site.Start(t).Users(1)[1]
	elsewhere := me.On(site.Start(t))
	for range 20 {
		id := draft(me, vars{"title": "Second thoughts"})
		var publishing sync.WaitGroup
		publishing.Go(func() { elsewhere.Send(publishFootprint, vars{"id": id}) })
		me.Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": id})
		publishing.Wait()
		require.Equal(t, "null", readTweet(me, id, "id").Raw)
	}
}

func TestACursorOfBowlsByPushesLastsADay(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	ada := node.Users(1)[1]
	list, err := node.App.Tweets.Cursors.List("bowls 1GIVENPUSHES", paging.Request{Limit: 1})
	require.NoError(t, err)
	begun := func(ago time.Duration) vars {
		place := []int64{1, 0, 0, 0, time.Now().Add(-ago).Unix()}
		return vars{"after": paging.Cut(list, [][]int64{place}, slices.Clone).EndCursor()}
	}
	const query = `query($after: String) { me { bowls(role: GIVEN, order: PUSHES, after: $after) { hasNextPage } } }`
	ada.Do(query, begun(23*time.Hour))
	assert.Contains(t, ada.Fails(badInput, query, begun(25*time.Hour)).Raw, "more than a day old")
}
