package model_test

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/test/model"
)

// stepLength is how many replies the server keeps, detaches or erases in one write.
const stepLength = 250

// privateThread is a tweet of Ada's that is restricted to the repliers and some extras, with several steps of replies.
type privateThread struct {
	*stage
	top *model.Tweet
	// open are replies of Ada's that become public with it, unless someone else edits them first.
	open []*model.Tweet
}

var privateWatchers = []model.UserID{model.Nobody, ada, bob, cyd}

// newPrivateThread leaves Bob out, though he may have begun the conversation.
func newPrivateThread(t *testing.T, byGroup, midThread bool) privateThread {
	p := privateThread{stage: newStage(t, 8)}
	list := users(slices.Concat(repliers, p.extras)...)
	if byGroup {
		list = groups(p.importGroup(ada, "Club", list))
	}
	top := model.NewTweet{Time: newYear, Permissions: editableBy(users(repliers...))}
	top.Permissions[model.View] = model.Setting{Own: true, List: list, Show: true}
	if midThread {
		top.Parent = p.importTweet(bob, model.NewTweet{Time: newYear}).ID
	}
	p.top = p.importTweet(ada, top)
	for range 40 {
		p.open = append(p.open, p.importReply(ada, p.top))
	}
	thread := append([]*model.Tweet{p.top}, p.open[:5]...)
	for range sized(850, 2*stepLength) {
		thread = append(thread, p.importReply(pick(p.dice, append([]model.UserID{ada}, repliers...)), pick(p.dice, thread)))
	}
	p.load()
	return p
}

// compareWhole reads every tweet as someone signed out and as a replier, and what each replier was told.
func (p privateThread) compareWhole() {
	for _, viewer := range []model.UserID{model.Nobody, cyd} {
		o := p.observer(viewer, p.anyNode())
		o.ask(o.aboutTweets(p.made)...)
	}
	p.compareRoundSweep(privateWatchers...)
	p.deliver(p.anyNode())
	for _, reader := range p.cast {
		o := p.observer(reader, p.anyNode())
		o.compareNotices(o.allNodes(notificationsQuery, nil))
	}
}

func TestBigPrivateThreadIsMadePublic(t *testing.T) {
	t.Parallel()
	for _, byGroup := range []bool{false, true} {
		for _, midThread := range []bool{false, true} {
			t.Run(fmt.Sprintf("by group %t, in mid-thread %t", byGroup, midThread), func(t *testing.T) {
				t.Parallel()
				p := newPrivateThread(t, byGroup, midThread)
				p.publishAmidWrites()
				assert.Greater(t, len(where(p.made, (*model.Tweet).Kept)), sized(2, 1)*stepLength, "replies kept")
				p.compareWhole()
			})
		}
	}
}

// write is a reply to a tweet, or an edit of it, that was sent while the thread was made public.
type write struct {
	posting
	target *model.Tweet
	isEdit bool
	// early ones were answered before the change was sent, and late ones were sent after it was answered.
	early, late bool
}

func (w write) tweetID() model.TweetID { return model.TweetID(w.response.Get("data.*.id").Str) }

func (p privateThread) sendWrite(w write, node int) apptest.Response {
	const (
		reply = `mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id createTime audience } }`
		edit  = `mutation($id: ID!, $content: String!) { updateTweet(id: $id, input: {content: $content}) { id audience } }`
	)
	if w.isEdit {
		return p.client(w.author, node).Send(edit, object{"id": w.target.ID, "content": w.tweet.Content})
	}
	return p.client(w.author, node).Send(reply, object{"input": tweetInput(w.tweet)})
}

// writeDuring has the repliers reply and edit on both nodes before, during and after a change. No tweet is edited twice.
func (p privateThread) writeDuring(change func()) []write {
	const apiece = 20
	var begun, done atomic.Bool
	var started, finished sync.WaitGroup
	started.Add(len(repliers))
	writes := make([]write, apiece*len(repliers))
	for n := range writes {
		w := write{target: pick(p.dice, pick(p.dice, [][]*model.Tweet{p.open, p.top.Below()})), isEdit: n%2 == 1}
		if w.isEdit {
			w.target = p.open[n/2]
		}
		w.author, w.tweet = repliers[n/apiece], model.NewTweet{Text: model.Text{Content: "in time?"}, Parent: w.target.ID}
		writes[n] = w
	}
	for i := range repliers {
		finished.Go(func() {
			for n := range apiece {
				w := &writes[i*apiece+n]
				w.late = done.Load()
				w.response = p.sendWrite(*w, i%len(p.nodes))
				if w.early = !begun.Load(); n == 1 {
					started.Done()
				}
			}
		})
	}
	started.Wait()
	begun.Store(true)
	change()
	done.Store(true)
	finished.Wait()
	return writes
}

// publishAmidWrites lets the server say which of the writes in between came first: those whose tweets kept their
// audience. Either way, words that were private when they were written must still be.
func (p privateThread) publishAmidWrites() {
	permissions := editableBy(users(repliers...))
	writes := p.writeDuring(func() {
		vars := object{"id": p.top.ID, "input": permissionsInput(permissions)}
		response := p.client(ada, p.anyNode()).Send(setPermissionsMutation, vars)
		assert.Empty(p.t, response.Code(), response.Body)
	})
	var after []write
	for _, w := range writes {
		require.Empty(p.t, w.response.Code(), w.response.Body)
		if w.early || !w.late && p.keptOnServer(w) {
			p.adoptWrite(w)
		} else {
			after = append(after, w)
		}
	}
	require.Equal(p.t, model.OK, p.world.SetPermissions(ada, p.top.ID, permissions))
	for _, w := range after {
		p.adoptWrite(w)
	}
	for _, w := range writes {
		wasPublic := w.response.Get("data.*.audience").Str == "PUBLIC"
		require.Equal(p.t, wasPublic, p.world.Tweet(w.tweetID()).Public(), w.response.Body)
	}
	replies := each(where(writes, func(w write) bool { return !w.isEdit }), func(w write) posting { return w.posting })
	p.sortAsStored(ada, replies)
	p.world.StoredInOrder(each(replies, func(reply posting) model.TweetID { return model.TweetID(reply.id()) }))
}

func (p privateThread) keptOnServer(w write) bool {
	const query = `query($id: ID!) { tweet(id: $id) { permissions { keepAudience } } }`
	author := w.author
	if w.isEdit {
		author = w.target.Author
	}
	return p.client(author, 0).Do(query, object{"id": w.tweetID()}).Get("tweet.permissions.keepAudience").Bool()
}

func (p privateThread) adoptWrite(w write) {
	if w.isEdit {
		patch := model.Patch{Content: &w.tweet.Content}
		require.Equal(p.t, model.OK, p.world.EditTweet(w.author, w.target.ID, patch, model.AnyVersion))
	} else {
		require.Equal(p.t, model.OK, p.adopt(w.author, w.tweet, w.response.Get("data.createTweet")))
	}
}

func TestBigPrivateThreadIsRemoved(t *testing.T) {
	t.Parallel()
	for name, published := range map[string]bool{"as it is": false, "once its replies have kept their audience": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPrivateThread(t, published, published)
			if published {
				p.must(p.setPermissions(ada, p.top, inherited))
			}
			p.must(p.removeTweet(ada, p.top))
			p.compareWhole()
		})
	}
}

func TestAccountLeavesLongLinesOfPlaceholders(t *testing.T) {
	t.Parallel()
	p := privateThread{stage: newStage(t, 0)}
	line := func(author model.UserID, below *model.Tweet) *model.Tweet {
		for range stepLength + 20 {
			below = p.importReply(author, below)
		}
		return below
	}
	club := p.importGroup(eve, "Club", users(bob, cyd, dee, eve, fay))
	root := p.importTweet(eve, model.NewTweet{Time: newYear, Permissions: viewableBy(groups(club))})
	fork := line(eve, root)
	line(eve, fork) // nobody answers this one, so it leaves nothing
	cyds := p.importReply(cyd, line(eve, fork))
	line(fay, fork)
	p.load()

	p.must(p.deleteAccount(eve))
	require.Len(t, where(p.world.Tweets, func(tweet *model.Tweet) bool { return tweet.Placeholder }), 1+2*(stepLength+20))
	p.compareWhole()
	p.observer(bob, p.anyNode()).compareThread(cyds)

	p.must(p.removeTweet(cyd, cyds))
	p.sweep() // a long line goes in the background
	p.compareWhole()

	p.must(p.deleteAccount(fay))
	require.Empty(t, p.world.Tweets)
	p.sweep()
	p.compareWhole()
}
