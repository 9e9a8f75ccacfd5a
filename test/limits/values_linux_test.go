package limits

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTexts(t *testing.T) {
	s := start(t, 0, users(2, 2), tweets("tweet", 2, 1, 1, `"content":"Hello"`))
	defer s.finish()
	for field, limit := range map[string]int{
		`createTweet(createTweetInput: {content: $v}) { id }`:                  20_000,
		`createTweet(createTweetInput: {content: "a", title: $v}) { id }`:      255,
		`createTweet(createTweetInput: {content: "a", location: $v}) { id }`:   255,
		`createTweet(createTweetInput: {content: "a", hashtags: [$v]}) { id }`: 100,
		`createGroup(createGroupInput: {name: $v}) { id }`:                     255,
		`updateProfile(input: {userName: $v}) { id }`:                          50,
		`updateProfile(input: {firstName: $v}) { id }`:                         100,
		`updateProfile(input: {lastName: $v}) { id }`:                          100,
		`updateProfile(input: {lifeRole: $v}) { id }`:                          100,
		`updateProfile(input: {introduction: $v}) { id }`:                      2000,
		`answerQuestions(answers: {question: FIELD, text: $v}) { __typename }`: 2000,
		`reportTweet(id: "` + tweetID(1) + `", comment: $v)`:                   1000,
		`announce(title: "a", text: $v) { id }`:                                5000,
	} {
		s.holds(field, limit, 300_000, func(size int) response {
			return s.Send(`mutation($v: String!) {`+field+`}`, vars{"v": strings.Repeat("密", size)})
		})
	}
	withText := func(operation string) func(int) response {
		return func(size int) response { return s.Send(operation, vars{"v": strings.Repeat("a", size)}) }
	}
	s.holds("reason", 1000, 1e6, withText(`mutation($v: String!) { suspendUser(id: 2, reason: $v) { id } }`))
	s.holds("search", 200, 1e6, withText(`query($v: String!) { searchTweets(query: $v) { hasNextPage } }`))
	s.holds("password", 72, 1e6, withText(`mutation($v: String!) {
		register(input: {userName: "ben", email: "ben@example.org", password: $v}) { token } }`))
	for _, size := range []int{501, 1e6} { // a goal that fits would need the model
		s.refuses("goal", badInput, 500, func() response {
			return withText(`query($v: String!) { roleModels(goal: $v) { startAge } }`)(size)
		})
	}
}

func TestLists(t *testing.T) {
	s := start(t, 0, users(2, 1001), tweets("tweet", 2, 1, 1, `"content":"Hello"`))
	defer s.finish()
	for _, c := range []struct {
		operation, item string
		limit           int
	}{
		{`mutation($v: [String!]) { createTweet(createTweetInput: {content: "a", hashtags: $v}) { id } }`, "t#", 100},
		{`mutation($v: [String!]) { updateProfile(input: {hashtags: $v}) { id } }`, "t#", 30},
		{`mutation($v: [String!]) { updateProfile(input: {links: $v}) { id } }`, "https://a.org/#", 10},
		{`mutation($v: [ID!]) { createGroup(createGroupInput: {name: "a", userIds: $v}) { id } }`, "#", 1000},
		{`mutation($v: [ID!]) { createTweet(createTweetInput: {content: "a", permissions: {
			inheritViewPermissions: false, inheritEditPermissions: true, viewPermissionsUserIds: $v}}) { id } }`, "#", 1000},
		{`query($v: [ID!]!) { tweets(ids: $v) { id } }`, "#", 1000},
	} {
		s.holds(c.operation, c.limit, 40_000, func(size int) response {
			return s.Send(c.operation, vars{"v": series(1, size, c.item)})
		})
	}
	s.holds("events", 200, 12_000, func(size int) response {
		events := slices.Repeat([]vars{{"tweetId": tweetID(1), "state": "EXPOSED"}}, size)
		return s.Send(`mutation($v: [TrackEvent!]!) { trackTweets(events: $v) }`, vars{"v": events})
	})
	withNumber := func(query string) func(int) response {
		return func(n int) response { return s.Send(fmt.Sprintf(query, n), nil) }
	}
	s.holds("limit", 100, 1<<31-1, withNumber(`{ paginateTweets(limit: %d) { hasNextPage } }`))
	s.holds("weeks", 520, 1<<31-1, withNumber(`{ trendingKeywords(weeksAgo: %d) { __typename } }`))
	s.holds("depth of page", 10_000, 1<<31-1, func(n int) response {
		return withNumber(`{ paginateTweets(limit: 1, page: %d) { hasNextPage } }`)(n - 1)
	})
	s.holds("words", 16, 60, func(n int) response {
		return s.Send(`query($v: String!) { searchUsers(query: $v) { hasNextPage } }`, vars{"v": repeated(n, "#")})
	})
}

func TestWhatOnePersonMayHave(t *testing.T) {
	footprints := tweets("footprint", 1, 1, 4999, `"occurAt":"2020-01","title":"a","content":"a"`)
	lines := slices.Concat([]string{users(2, 60_003), footprints},
		series(2, 50_000, `{"type":"follow","followerId":1,"followeeId":#}`),
		series(50_003, 60_001, `{"type":"block","userId":1,"otherId":#}`),
		series(2, 10_000, `{"type":"mute","userId":1,"otherId":#}`),
		series(1, 1, `{"type":"group","id":#,"name":"a","creatorId":1}`),
		series(2, 9999, `{"type":"group","id":#,"name":"a","creatorId":1,"parentGroupId":1}`),
		series(10_000, 10_002, `{"type":"group","id":#,"name":"a","creatorId":2,"userIds":[1]}`))
	s := start(t, 0, lines...)
	defer s.finish()
	s.Do(`mutation { addGroupMembers(id: 1, groupIds: 10000) { id } }`, nil)
	for _, c := range []struct {
		field       string
		next, limit int
	}{
		{`followUser(id: #)`, 50_001, 50_000},
		{`muteUser(id: #)`, 10_001, 10_000},
		{`blockUser(id: #)`, 60_002, 10_000},
		{`addGroupMembers(id: 1, groupIds: #)`, 10_001, 10_000},
		{`createGroup(createGroupInput: {name: "#"})`, 1, 10_000},
		{`createFootprint(input: {title: "#"})`, 1, 5000},
	} {
		mutations := series(c.next, c.next+1, "mutation {"+c.field+"{ id } }")
		s.accepts(c.field, s.Send(mutations[0], nil))
		s.refuses(c.field, badInput, c.limit, func() response { return s.Send(mutations[1], nil) })
	}
}

// An argument that only finds things has no length of its own, and one variable can be used many times.
func TestALongValueUsedManyTimes(t *testing.T) {
	s := start(t, 0, tweets("tweet", 1, 1, 100, `"content":"Hello"`))
	defer s.finish()
	const eighteenWhenFolded = "ﷺ"
	for _, field := range []string{
		`userByName(userName: $v) { id }`, `card(slug: $v) { slug }`, `myGroups(name: $v, limit: 1) { hasNextPage }`,
		`paginateTweets(limit: 1, filter: {location: $v, hashtag: $v}) { hasNextPage }`,
		`paginateTweets(limit: 100) { nodes { replies(limit: 1, after: $v) { hasNextPage } } }`,
	} {
		for _, c := range []struct{ uses, characters int }{{1, 330_000}, {30, 20_000}, {300, 10_000}} {
			answer := s.quickly(fmt.Sprint(c, field), func() response {
				return s.Send(`query($v: String!) {`+repeated(c.uses, "a#: "+field)+`}`,
					vars{"v": strings.Repeat(eighteenWhenFolded, c.characters)})
			})
			if answer.Code() != badInput {
				s.accepts(field, answer)
			}
		}
	}
}
