package wide

import (
	"crypto/rand"

	"github.com/pharos-server/pharos/internal/apptest"
)

const updatePermissions = `mutation($id: ID!, $input: UpdateTweetPermissions!) { updateTweetPermissions(id: $id, input: $input) }`

var tweetWrites = []operation{
	op("Post", "", by(star, vars{"input": vars{"content": "Hello, @person3 #tag0"}})),
	op("Post", "in the huge thread", by(reader, vars{"input": vars{"content": "Hello", "parentTweetId": hugeThread}})),
	op("Post", "in the deep thread", func(w *world) (*apptest.Client, vars) {
		return w.as(reader), vars{"input": vars{"content": "Hello", "parentTweetId": tweetID(inDeepThread, w.depth()-1)}}
	}),
	op(`mutation { createTweet(createTweetInput: {content: "Hello"}) { author { tweetCount } } }`,
		"createTweet, then User.tweetCount", by(star, nil)),
	op(`mutation($id: ID!) { createTweet(createTweetInput: {content: "Hello", parentTweetId: $id}) { parent { replyCount } } }`,
		"createTweet, then Tweet.replyCount", by(reader, vars{"id": hugeThread})),
	op("Edit", "", edit(tweetID(revised, 0))),
	op("Edit", "the huge thread's root", edit(hugeThread)),
	op("Restore", "", func(w *world) (*apptest.Client, vars) {
		client, variables := after("Edit", edit(tweetID(revised, 0)))(w)
		return client, vars{"id": variables["id"], "version": 1}
	}),
	op("Remove", "", func(w *world) (*apptest.Client, vars) { return w.as(star), vars{"id": w.post(w.as(star))} }),
	bulk("Remove", "a thread", func(w *world) (*apptest.Client, vars) { return w.as(star), vars{"id": w.thread(star)} }),
	op(updatePermissions, "updateTweetPermissions", func(w *world) (*apptest.Client, vars) {
		return w.as(star), vars{"id": w.post(w.as(star)), "input": viewList([]int{reader}, nil)}
	}),
	bulk("SetAudience", "widening the huge thread", func(w *world) (*apptest.Client, vars) {
		w.do(w.as(star), "SetAudience", vars{"id": hugeThread, "input": viewList(nil, []int{hugeGroup})})
		return w.as(star), vars{"id": hugeThread, "input": viewList([]int{adviser}, []int{hugeGroup})}
	}),

	op("Begin", "", by(star, vars{"input": vars{"title": "First day"}})),
	bulk("Publish", "to all followers", func(w *world) (*apptest.Client, vars) {
		return w.as(star), vars{"id": w.do(w.as(star), "Begin", vars{"input": vars{"title": "First day"}}).Get("id").String()}
	}),
	op("SetFootprint", "", func(w *world) (*apptest.Client, vars) {
		client, variables := edit(tweetID(footprint, 1))(w)
		variables["input"] = vars{"occurAt": variables["version"]}
		return client, variables
	}),
	op("GiveBowl", "", by(adviser, vars{"input": vars{"footprintId": lifeEvent, "content": "Keep going"}})),
}

func edit(id string) preparation {
	return func(w *world) (*apptest.Client, vars) {
		version := w.as(star).Do(`query($id: ID!) { tweet(id: $id) { version } }`, vars{"id": id}).Get("tweet.version").Int()
		return w.as(star), vars{"id": id, "input": vars{"content": rand.Text()}, "version": version}
	}
}
