package model_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pharos-server/pharos/test/model"
)

// The server reads each list as a head, then in segments that start at round times or, in a busy second, anywhere.
const (
	authorHeadLength = 32
	headLength       = 112
	segmentLength    = 256
)

// clocks give each imported tweet its time, in no order.
var clocks = map[string]func(dice) int64{
	"one second": func(dice) int64 { return newYear },
	"one hour":   func(d dice) int64 { return newYear + d.Int64N(hour) },
	"from before 1970 into the future": func(d dice) int64 {
		return d.Int64N(200*year) - 70*year
	},
	"either side of the hours round 1970": func(d dice) int64 {
		return (d.Int64N(7)-3)*hour + d.Int64N(3) - 1
	},
}

func TestThousandsOfTweetsIn(t *testing.T) {
	t.Parallel()
	for name, clock := range clocks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStage(t, 0)
			s.importCommunity(sized(2000, 700), func() int64 { return clock(s.dice) })
			s.load()
			s.compareEverything(sampled)
			s.play(sized(60, 20), actions)
			s.compareEverything(sampled)
			s.upkeep(rank)
			s.compareSocial(sample(s.dice, s.cast, 1))
		})
	}
}

func TestListsThatEndWhereAReadDoes(t *testing.T) {
	t.Parallel()
	var lengths []int
	for _, boundary := range []int{authorHeadLength, headLength, segmentLength, headLength + segmentLength, 2 * segmentLength} {
		lengths = append(lengths, boundary-1, boundary, boundary+1)
	}
	hashtagOn := func(length int) string { return fmt.Sprint("on", length, "tweets") }

	for name, spacing := range map[string]int64{"one second": 0, "an hour apart": hour} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, 0)
			for i := range slices.Max(lengths) {
				unfilled := where(lengths, func(length int) bool { return i < length })
				s.importTweet(ada, model.NewTweet{
					Text: model.Text{Given: each(unfilled, hashtagOn)}, Time: newYear - int64(i)*spacing,
				})
			}
			s.load()
			for _, length := range lengths {
				s.observer(bob, s.anyNode()).timeline(model.Filter{Hashtag: hashtagOn(length)}).compare()
			}
		})
	}
}

func TestOldTweetEntersAndLeavesACachedDeepPage(t *testing.T) {
	t.Parallel()
	for name, spacing := range map[string]int64{"one second": 0, "one hour": 2, "years": 100 * hour} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStage(t, 0)
			club := s.importGroup(ada, "Club", users(bob))
			// Each list that the old tweet will enter is long, so that its place is far below the head.
			audiences := []model.Permissions{inherited, viewableBy(users(bob)), viewableBy(groups(club))}
			tagged := model.Text{Given: []string{"deep"}}
			old := s.importTweet(ada, model.NewTweet{Permissions: viewableBy(users()), Time: newYear - year*20})
			for i := range len(audiences) * (headLength + segmentLength + 20) {
				s.importTweet(ada, model.NewTweet{
					Text: tagged, Permissions: audiences[i%len(audiences)], Time: old.Time + int64(i-30)*spacing,
				})
			}
			s.load()

			// Reading on both nodes checks the last change, and fills the caches for the next.
			read := func() {
				for node := range s.nodes {
					for _, filter := range []model.Filter{{}, {Hashtag: "deep"}, {Author: ada}} {
						timeline := s.observer(bob, node).timeline(filter)
						timeline.walk(toTheEnd(100))
						timeline.ask(timeline.pageAround(old))
					}
				}
			}
			read()
			for _, audience := range append(audiences, viewableBy(users()), viewableBy(groups(club))) {
				s.must(s.setPermissions(ada, old, audience))
				read()
			}
			s.must(s.editTweet(ada, old, model.Patch{Given: &tagged.Given}, model.AnyVersion))
			read()
			s.must(s.leaveGroup(bob, club))
			read()
			s.must(s.setFollowing(bob, ada, true)) // the way back for someone who left
			s.must(s.addMembers(ada, club, users(bob)))
			read()
			s.must(s.removeTweet(ada, old))
			read()
		})
	}
}
