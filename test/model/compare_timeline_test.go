package model_test

import (
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

// The rules let a tweet be five seconds late into a list after a fault or a very large grant. The server never makes
// use of that, so lists are compared exactly and at once.

const (
	// maxPageDepth is how many tweets deep a page number reaches.
	maxPageDepth = 10_000

	timelineQuery = `query($filter: FilterTweet, $limit: Int!, $after: String) {
		paginateTweets(filter: $filter, limit: $limit, after: $after) { nodes { id version } ` + pageFields + ` } }`
	numberedPageQuery = `query($filter: FilterTweet, $limit: Int!, $page: Int!, $claimed: ID) {
		paginateTweets(filter: $filter, limit: $limit, page: $page, userId: $claimed) {
			nodes { id version replyCount viewerCanEdit parent { id } } hasNextPage } }`
)

// timeline is the model's answer for one viewer and one filter.
type timeline struct {
	observer
	filter model.Filter
	tweets []*model.Tweet
}

func (o observer) timeline(filter model.Filter) timeline {
	tweets := o.world.Timeline(o.viewer, filter)
	o.cover(filterCase(filter), len(tweets) > 0)
	o.cover("a filter brings back a muted person", slices.ContainsFunc(tweets, func(tweet *model.Tweet) bool {
		return o.world.Shuns(o.viewer, model.Mute, tweet.Author)
	}))
	return timeline{observer: o, filter: filter, tweets: tweets}
}

func (t timeline) walk(p pace) {
	pagedList[*model.Tweet]{
		query: timelineQuery, vars: object{"filter": filterInput(t.filter)}, path: "paginateTweets", items: t.tweets,
		render: func(tweet *model.Tweet) any { return object{"id": tweet.ID, "version": tweet.Version()} },
	}.walk(t.observer, p)
}

// pageAt asks by number for the page that holds an index, which may be past the end.
func (t timeline) pageAt(index, limit int) question {
	page := index / limit
	claimed := maybe(t.dice, 10, pick(t.dice, []model.UserID{t.viewer, t.viewer, ada}))
	q := question{
		query:   numberedPageQuery,
		vars:    object{"filter": filterInput(t.filter), "limit": limit, "page": page, "claimed": orNull(claimed)},
		outcome: model.Claim(t.viewer, claimed),
		want: pageOf(t.tweets[min(page*limit, len(t.tweets)):], limit, func(tweet *model.Tweet) any {
			return object{
				"id": tweet.ID, "version": tweet.Version(), "replyCount": len(t.world.Replies(t.viewer, tweet)),
				"viewerCanEdit": t.world.Can(t.viewer, model.Edit, tweet),
				"parent":        tweetWithID(t.world.Visible(t.viewer, idOf(tweet.Parent))),
			}
		}),
	}
	if q.outcome == model.OK && page*limit >= maxPageDepth {
		q.outcome = model.BadInput
	}
	return q
}

// pageAround asks for the page where a tweet is, or would be.
func (t timeline) pageAround(tweet *model.Tweet) question {
	index, _ := slices.BinarySearchFunc(t.tweets, tweet, model.NewestFirst)
	return t.pageAt(index, 5)
}

// compare reads the whole timeline by cursor. By number it reads the first page, the last, the one after, and another.
func (t timeline) compare() {
	t.walk(t.paceFor(len(t.tweets)))
	length, limit := len(t.tweets), pick(t.dice, []int{1, 2, 2, 7, 20})
	t.ask(each([]int{0, max(0, length-1), length + limit, t.IntN(length + 1)},
		func(index int) question { return t.pageAt(index, limit) })...)
}

// paceFor reads a whole list: two at a time where that is affordable, and otherwise in pages that end anywhere.
func (s *stage) paceFor(length int) pace {
	switch {
	case length <= 20, length <= 200 && s.chance(15):
		return toTheEnd(2)
	case length <= 200:
		return toTheEnd(1, 2, 7, 20, 47, 48)
	default:
		return toTheEnd(2, 47, 48, 99, 100, 100, 100)
	}
}

// compareTimelines compares the whole timeline, and some filtered ones.
func (o observer) compareTimelines(filters int) {
	whole := o.timeline(model.Filter{})
	whole.compare()
	for range filters {
		o.timeline(o.anyFilter(pick(o.dice, whole.tweets))).compare()
	}
}

// filterCase names which conditions a filter sets.
func filterCase(f model.Filter) string {
	set := []bool{f.Author != model.Nobody, f.Parent != "", f.Hashtag != "", f.Category != "", f.Location != ""}
	return fmt.Sprint("tweets found with filters ", set)
}

// filterCases are all the combinations of conditions.
func filterCases() (cases []string) {
	full := model.Filter{Author: ada, Parent: "any", Hashtag: "any", Category: "any", Location: "any"}
	for conditions := range filterCombinations {
		cases = append(cases, filterCase(keepConditions(full, conditions)))
	}
	return cases
}
