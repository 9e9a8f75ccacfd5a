package wide

import (
	"slices"

	"github.com/pharos-server/pharos/internal/apptest"
)

// bothWays times each of two opposite operations, after the other.
func bothWays(do, undo, note string, prepare preparation) []operation {
	return []operation{op(do, note, after(undo, prepare)), op(undo, note, after(do, prepare))}
}

var popularTweet, popularBowl = tweetID(byStar, 0), tweetID(bowl, 0)

var socialWrites = slices.Concat(
	bothWays("Follow", "Unfollow", "the star", by(reader, vars{"id": star})),
	bothWays("Follow", "Unfollow", "by the star", by(star, vars{"id": hermit})),
	bothWays("Block", "Unblock", "", by(star, vars{"id": hermit})),
	bothWays("Mute", "Unmute", "", by(star, vars{"id": hermit})),
	bothWays("Like", "Unlike", "a popular tweet", by(reader, vars{"id": popularTweet})),
	bothWays("Like", "Unlike", "by the star", by(star, vars{"id": tweetID(byCrowd, 0)})),
	bothWays("Save", "Unsave", "", by(star, vars{"id": popularTweet})),
	bothWays("React", "Unreact", "", by(reader, vars{"id": lifeEvent, "reaction": "FIRE"})),
	bothWays("Push", "Unpush", "", by(reader, vars{"id": popularBowl})),
	bothWays("Accept", "Unaccept", "", by(star, vars{"id": popularBowl})),
	bothWays("HideReply", "UnhideReply", "in the huge thread", by(star, vars{"id": tweetID(inHugeThread, 1)})),
	bothWays("MuteConversation", "UnmuteConversation", "the huge thread", by(reader, vars{"id": hugeThread})),
	bothWays("CloseConversation", "ReopenConversation", "the huge thread", by(star, vars{"id": hugeThread})),
	bothWays("AddMembers", "TakeOut", "a person", by(star, vars{"id": hugeGroup, "userIds": []int{admin}})),
	bothWays("AddMembers", "TakeOut", "a group", by(star, vars{"id": hugeGroup, "groupIds": []int{firstSmallGroup}})),
	[]operation{
		op("Track", "20 tweets", func(w *world) (*apptest.Client, vars) {
			var events []vars
			for n := range 20 {
				events = append(events, vars{"tweetId": tweetID(byStar, n), "state": "CLICKED"})
			}
			return w.newcomer().Client, vars{"events": events}
		}),
		op("NewGroup", "", by(star, vars{"input": vars{"name": "New", "userIds": []int{reader}}})),
		op("Rename", "", by(star, vars{"id": hugeGroup, "name": "Everyone"})),
		op("HandOver", "", func(w *world) (*apptest.Client, vars) {
			return w.as(star), vars{"id": w.group(hermit), "userId": hermit}
		}),
		op("Leave", "", func(w *world) (*apptest.Client, vars) {
			leaver := w.newcomer()
			w.do(w.as(star), "AddMembers", vars{"id": hugeGroup, "userIds": []string{leaver.id}})
			return leaver.Client, vars{"id": hugeGroup}
		}),
		op("AcceptGroup", "", func(w *world) (*apptest.Client, vars) { return w.as(hermit), vars{"id": w.group(hermit)} }),
		op("Ownerless", "", ownerless),
		op("Candidates", "", ownerless),
		op("AssignOwner", "", ownerless),
		op("DeleteGroup", "", func(w *world) (*apptest.Client, vars) { return w.as(star), vars{"id": w.group(hermit)} }),
		op("MarkRead", "", func(w *world) (*apptest.Client, vars) {
			return w.as(star), vars{"id": w.do(w.as(star), "Notifications", nil).Get("nodes.19.id").String()}
		}),
		op("ReadAll", "", by(reader, nil)),
	},
)

// ownerless gives the administrator a new group whose owner is suspended.
func ownerless(w *world) (*apptest.Client, vars) {
	owner := w.newcomer()
	id := w.do(owner.Client, "NewGroup", vars{"input": vars{"name": "New", "userIds": []int{hermit}}}).Get("id").String()
	w.do(w.as(admin), "Suspend", vars{"id": owner.id, "reason": "Spam"})
	return w.as(admin), vars{"id": id, "memberId": hermit}
}
