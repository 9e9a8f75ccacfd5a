package model_test

import (
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/test/model"
)

const threadQuery = `query($id: ID!, $limit: Int!, $after: String) {
	thread(id: $id, limit: $limit, after: $after) { nodes { id } ` + pageFields + ` } }`

func threadList(vars object, tweets []*model.Tweet) pagedList[*model.Tweet] {
	return pagedList[*model.Tweet]{query: threadQuery, vars: vars, path: "thread", items: tweets, render: tweetWithID}
}

// compareThread reads the whole conversation that a tweet is in.
func (o observer) compareThread(named *model.Tweet) {
	thread := o.world.Thread(o.viewer, named.ID)
	if thread == nil {
		o.ask(question{query: threadQuery, vars: object{"id": named.ID, "limit": 2}})
		return
	}
	o.cover("a thread starts below a hidden tweet", thread[0].Parent != nil)
	threadList(object{"id": named.ID}, thread).walk(o, o.paceFor(len(thread)))
}

// bookmark is where a reader stopped in a thread.
type bookmark struct {
	named, last *model.Tweet
	cursor      string
}

// readThread reads exactly so many tweets of a conversation.
func (o observer) readThread(named *model.Tweet, count int) bookmark {
	thread := o.world.Thread(o.viewer, named.ID)
	require.LessOrEqual(o.t, count, len(thread))
	mark := bookmark{named: named, last: thread[count-1]}
	for read := 0; read < count; read += longPage {
		mark.cursor = threadList(mark.vars(), thread[read:]).walk(o, pace{1, []int{min(longPage, count-read)}})
	}
	return mark
}

func (b bookmark) vars() object {
	return object{"id": b.named.ID, "limit": 2, "after": orNull(b.cursor)}
}

// resume reads from a bookmark to the end, and says how many tweets that gave.
func (o observer) resume(mark bookmark) int {
	thread := o.world.Thread(o.viewer, mark.named.ID)
	if thread == nil {
		o.ask(question{query: threadQuery, vars: mark.vars()})
		return 0
	}
	rest, outcome := o.world.After(thread, mark.last)
	if outcome != model.OK {
		o.ask(question{query: threadQuery, vars: mark.vars(), outcome: outcome})
		return 0
	}
	threadList(mark.vars(), rest).walk(o, o.paceFor(len(rest)))
	return len(rest)
}
