package model_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
	"github.com/pharos-server/pharos/test/model"
)

const realUsers = 4039

// circle is a group that someone made of their friends. Its ids count from 0.
type circle struct {
	Owner   int    `json:"owner"`
	Name    string `json:"name"`
	Members []int  `json:"members"`
}

type realPost struct {
	Text     string `json:"text"`
	Language string `json:"lang"`
}

func TestRealData(t *testing.T) {
	t.Parallel()
	circles := readLines[circle](t, "circles/circles.jsonl")
	posts := readLines[realPost](t, "posts/posts.jsonl")
	trees := readLines[[]int](t, "posts/threads.jsonl")

	s := newStage(t, realUsers-len(firstCast))
	for _, c := range circles {
		members := each(c.Members, func(id int) model.UserID { return model.UserID(id + 1) })
		s.importGroup(model.UserID(c.Owner+1), c.Name, users(members...))
	}
	posts = first(sized(len(posts), 6000), posts)
	for i := 0; len(posts) > 0; i++ {
		tree := first(len(posts), trees[i%len(trees)])
		s.importRealThread(tree, posts, i%3 == 0)
		posts = posts[len(tree):]
	}
	s.load()

	public := s.world.Timeline(model.Nobody, model.Filter{})
	require.InDelta(t, 2.0/3, float64(len(public))/float64(len(s.made)), 0.07, "the share that is public")

	viewers := s.realViewers(sized(300, 60))
	for _, viewer := range viewers[:sized(8, 3)] {
		s.observer(viewer, s.anyNode()).timeline(model.Filter{}).walk(toTheEnd(99, 100))
	}
	for _, viewer := range viewers {
		s.observer(viewer, s.anyNode()).compareSomePages()
	}
}

func readLines[T any](t *testing.T, name string) (rows []T) {
	file, err := os.Open(testenv.SharedData(t, name))
	require.NoError(t, err)
	defer file.Close()
	for lines := json.NewDecoder(file); lines.More(); {
		var row T
		require.NoError(t, lines.Decode(&row))
		rows = append(rows, row)
	}
	return rows
}

// importRealThread lays posts over a tree, which gives the index of each node's parent. The members of one circle
// write the thread. If it is restricted, it is to that circle and perhaps another of its owner's.
func (s *stage) importRealThread(tree []int, posts []realPost, restricted bool) {
	group := pick(s.dice, s.world.Groups)
	siblings := where(s.world.GroupIDs(), func(id model.GroupID) bool {
		return s.world.Group(id).Creator == group.Creator
	})
	thread := make([]*model.Tweet, len(tree))
	for i, parent := range tree {
		author := pick(s.dice, group.Holds.Users)
		tweet := model.NewTweet{Text: model.Text{
			// The posts have no category or location of their own.
			Content: posts[i].Text, Category: maybe(s.dice, 50, pick(s.dice, categories)), Location: posts[i].Language,
		}}
		if parent >= 0 {
			tweet.Parent, tweet.Time = thread[parent].ID, thread[parent].Time+s.Int64N(6*hour)
			// A few replies are asides to the circle, or to the one person answered.
			aside := pick(s.dice, []model.List{groups(group.ID), users(thread[parent].Author)})
			tweet.Permissions = maybe(s.dice, 1, viewableBy(aside))
		} else if tweet.Time = newYear - s.Int64N(year/12); restricted {
			author = group.Creator
			tweet.Permissions = viewableBy(groups(append(few(s.dice, siblings, 1), group.ID)...))
		}
		thread[i] = s.importTweet(author, tweet)
	}
}

// realViewers are someone signed out, those who made circles, and then mostly people who are in one.
func (s *stage) realViewers(count int) []model.UserID {
	creators := slices.Compact(each(s.world.Groups, func(group *model.Group) model.UserID { return group.Creator }))
	viewers := append([]model.UserID{model.Nobody}, sample(s.dice, creators, len(creators))...)
	for len(viewers) < count {
		viewer := pick(s.dice, pick(s.dice, s.world.Groups).Holds.Users)
		if s.chance(10) {
			viewer = pick(s.dice, s.extras)
		}
		if !slices.Contains(viewers, viewer) {
			viewers = append(viewers, viewer)
		}
	}
	// Shuffling the rest lets the first few viewers be of every kind.
	return append(viewers[:2:2], sample(s.dice, viewers[2:], count)...)
}

// compareSomePages reads the start of a long timeline, and then the places where this viewer's differs from the
// public's.
func (o observer) compareSomePages() {
	whole := o.timeline(model.Filter{})
	whole.walk(pace{pages: 3, sizes: []int{2, 20, 100}})

	privileged := where(whole.tweets, func(tweet *model.Tweet) bool { return tweet.Source(model.View) != nil })
	examples := append(sample(o.dice, privileged, 1), pick(o.dice, o.made))
	o.ask(whole.pageAround(examples[0]))
	for _, example := range examples {
		filter := o.anyFilter(example)
		// The model does not know every rule for finding a hashtag, so it is trusted only with a common, plain one.
		if filter.Hashtag != "" {
			filter.Hashtag = pick(o.dice, []string{"#tbt", "Sunset"})
		}
		filtered := o.timeline(filter)
		filtered.walk(pace{pages: 2, sizes: []int{2, 20}})
		o.ask(filtered.pageAround(example))
	}
}
