package leak

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// hasPublicParent leaves out the filters that no public tweet can match, which have a test of their own. A parent with
// a second filter adds nothing to the two apart.
func hasPublicParent(variables object) bool {
	filter, _ := variables["filter"].(object)
	if variables["following"] == true { // the sentinel's author has no followers
		return false
	}
	return filter["parentTweetId"] == nil || filter["parentTweetId"] == ownTweet && len(filter) == 1
}

// matching gives the author and the fields of a tweet that passes the filter.
func matching(variables object) (userID int64, fields object) {
	userID, fields = author, object{}
	filter, _ := variables["filter"].(object)
	for name, value := range filter {
		switch name {
		case "authorId":
			userID = int64(value.(int))
		case "hashtag":
			fields["hashtags"] = []any{value}
		default:
			fields[name] = value
		}
	}
	return userID, fields
}

// postSecrets makes a top-level tweet for the circle, a reply that inherits its secrecy, and a reply to the outsider.
func postSecrets(s *site, variables object) {
	userID, fields := matching(variables)
	text, forCircle := object{"content": secretContent}, onlyFor()
	forCircle["viewPermissionsGroupIds"] = []int{circle}
	s.post(userID, text, object{"permissions": forCircle}, fields)
	s.post(userID, text, fields, object{"parentTweetId": secretRoot}) // under the filter's parent it would be public
	s.post(userID, text, object{"parentTweetId": ownTweet, "permissions": onlyFor(member)}, fields)
}

// postSentinel replies to a tweet that has hidden replies, so that the fields of the event pass by them.
func postSentinel(s *site, variables object, content string) {
	userID, fields := matching(variables)
	s.post(userID, object{"content": content, "parentTweetId": ownTweet}, fields)
}

const addedIDs = `subscription($filter: FilterTweet) { tweetAdded(filter: $filter) { id } }`

// The sentinels can come only once the parents are public, so the secret replies have lists of their own.
func TestWatchingAHiddenTweetsRepliesIsLikeWatchingAnUnknownOnes(t *testing.T) {
	t.Parallel()
	for name, role := range roles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := siteWithSecrets(t, role)
			c := newCaller(t, site, role.userID()).client
			for parent, publish := range map[string]func(){
				secretRoot: func() {
					site.post(author, object{"content": secretContent, "parentTweetId": secretRoot},
						object{"permissions": onlyFor()})
					site.setPermissions(secretRoot, forEveryone)
				},
				noTweet: func() { site.load(tweet(noTweet, author, 0)) },
			} {
				streams := subscribe(c, addedIDs, object{"filter": object{"parentTweetId": parent}})
				publish()
				sentinel := site.post(author, object{"content": "Sentinel", "parentTweetId": parent})
				for _, stream := range streams {
					assert.Equal(t, sentinel, stream.Next().Get("tweetAdded.id").String())
					stream.Close()
				}
			}
		})
	}
}

func TestAFollowerHearsOnlyWhatFolloweesLetThemSee(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	follower := site.As(outsider)
	follower.Do(`mutation($id: ID!) { followUser(id: $id) { id } }`, object{"id": author})
	follower.Do(`mutation($id: ID!) { unfollowUser(id: $id) { id } }`, object{"id": member})
	streams := subscribe(follower, `subscription { tweetAdded(following: true) { id } }`, nil)
	postSecrets(site, nil)
	site.post(member, object{"content": "Public, but not by a followee"})
	sentinel := site.post(author, object{"content": "Sentinel"})
	for _, stream := range streams {
		assert.Equal(t, sentinel, stream.Next().Get("tweetAdded.id").String())
	}
}

func TestAnOpenSubscriptionStopsTellingOnceAccessIsLost(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	streams := subscribe(site.As(member), addedIDs, nil)
	expect := func(id string) {
		for _, stream := range streams {
			assert.Equal(t, id, stream.Next().Get("tweetAdded.id").String())
		}
	}
	reply := object{"content": secretContent, "parentTweetId": secretRoot}
	expect(site.post(author, reply))
	site.As(author).Do(removeMember, object{"id": innerCircle, "user": member})
	site.post(author, reply)
	expect(site.post(author, object{"content": "Sentinel"}))
}
