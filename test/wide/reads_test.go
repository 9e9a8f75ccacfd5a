package wide

import "github.com/pharos-server/pharos/internal/apptest"

const (
	ofFootprint = `query($id: ID!, $order: BowlOrder!) { tweet(id: $id) { bowls(order: $order) { ...TweetPage } } }`
	canDo       = `query($id: ID!) { canViewTweet(tweetId: $id) canEditTweet(tweetId: $id) }`
)

var hugeThread, lifeEvent = tweetID(inHugeThread, 0), tweetID(footprint, 0)

func home(kind string) vars { return vars{"kind": kind, "isLatest": false} }

func story(drafts bool) vars { return vars{"id": star, "latestFirst": true, "drafts": drafts} }

func deepest(w *world) (*apptest.Client, vars) {
	return w.as(reader), vars{"id": tweetID(inDeepThread, w.depth()-1)}
}

var reads = []operation{
	op("Me", "", by(star, nil)),
	op("MyProfile", "", by(star, nil)),
	op("MyEmail", "", by(star, nil)),
	op("MyCard", "", by(star, nil)),
	op("SignIns", "", by(star, nil)),
	op("Blocked", "", by(star, nil)),
	op("Muted", "", by(star, nil)),
	op("Notifications", "", by(star, nil)),
	op("Unread", "", by(star, nil)),
	op("Questionnaire", "", by(star, nil)),
	op("RoleModels", "", by(reader, vars{"goal": "Become a ship's engineer"})),
	op("Queue", "", by(admin, vars{"status": "OPEN"})),
	op("FreshReport", "", by(admin, vars{"id": 1})),
	op("Audit", "", by(admin, nil)),
	op(`query($id: ID) { auditLog(subjectId: $id) { nodes { id } } }`, "auditLog of one person",
		by(admin, vars{"id": firstOfCrowd})),

	op("Home", "latest", by(reader, vars{"kind": "RECOMMENDED", "isLatest": true})),
	op("Home", "latest, for the star", by(star, vars{"kind": "RECOMMENDED", "isLatest": true})),
	op("Home", "recommended", by(reader, home("RECOMMENDED"))),
	op("Home", "recommended, for the star", by(star, home("RECOMMENDED"))),
	op("Home", "following", by(reader, home("FOLLOWING"))),
	op("Home", "following, for the star", by(star, home("FOLLOWING"))),
	op("Saved", "favourites", by(star, vars{"kind": "FAVORITES"})),
	op("Saved", "history", by(star, vars{"kind": "HISTORY"})),
	op("Filtered", "", by(reader, vars{"filter": vars{"hashtag": "#tag0"}})),

	op("Arrived", "", by(reader, vars{"ids": []string{tweetID(byStar, 0), tweetID(byCrowd, 0), tweetID(byCrowd, 1)}})),
	op("ToEdit", "", by(star, vars{"id": tweetID(revised, 0)})),
	op("Revisions", "", by(star, vars{"id": tweetID(revised, 0)})),
	op("FreshPictures", "", by(reader, vars{"id": lifeEvent})),
	op("StoredAudience", "", by(star, vars{"id": hugeThread})),
	op("Explain", "", by(star, vars{"id": hugeThread, "userId": reader, "right": "VIEW"})),
	op("Thread", "huge", by(reader, vars{"id": hugeThread})),
	op("Thread", "from its deepest reply", deepest),
	op(canDo, "canViewTweet and canEditTweet, deep", deepest),
	op(`query($id: ID!) { tweet(id: $id) { replies { ...TweetPage } } }`, "Tweet.replies", by(reader, vars{"id": hugeThread})),
	op(`query($id: ID!) { tweet(id: $id) { replyCount } }`, "Tweet.replyCount", by(reader, vars{"id": hugeThread})),
	op(`query($id: ID!) { tweet(id: $id) { likeCount favoriteCount viewCount exposureCount } }`, "Tweet's counts",
		by(reader, vars{"id": tweetID(byStar, 0)})),
	op(`query($id: ID!) { tweet(id: $id) { previousFootprint { id } nextFootprint { id } } }`, "Tweet's neighbours",
		by(reader, vars{"id": tweetID(footprint, 9)})),
	op(ofFootprint, "Tweet.bowls, by pushes", by(reader, vars{"id": lifeEvent, "order": "PUSHES"})),
	op(ofFootprint, "Tweet.bowls, newest", by(reader, vars{"id": lifeEvent, "order": "NEWEST"})),

	op("Profile", "", by(reader, vars{"userName": "person1"})),
	op("TheirTweets", "", by(reader, vars{"id": star})),
	op("TheirFollowers", "", by(reader, vars{"id": star})),
	op("TheirFollowees", "", by(reader, vars{"id": star})),
	op("TheirBowls", "received", by(reader, vars{"id": star, "role": "RECEIVED"})),
	op("TheirBowls", "given", by(reader, vars{"id": adviser, "role": "GIVEN"})),
	op("Story", "", by(reader, story(false))),
	op("Story", "drafts", by(star, story(true))),
	op("PublicCard", "", by(reader, vars{"slug": "star"})),

	op("Groups", "", by(star, vars{"only": "ACCEPTED"})),
	op("Staying", "", by(star, vars{"id": hugeGroup, "memberId": firstOfCrowd})),
	op("WhoSees", "", by(star, vars{"id": hugeThread})),
	op("Conversations", "", by(reader, vars{"ids": []string{hugeThread, popularTweet}})),
	op("AnyBlock", "", by(star, nil)),
	op("GroupAndSubgroups", "", by(star, vars{"id": hugeGroup})),
	op("Members", "direct", by(reader, vars{"id": hugeGroup, "direct": true})),
	op("Members", "nested", by(reader, vars{"id": hugeGroup, "direct": false})),
	op(`{ group(id: 1) { users { id } } }`, "Group.users", by(reader, nil)),
	op("Parties", "", by(star, vars{"typed": "", "isTyped": false, "withGroups": true})),
	op("Parties", "one letter", by(star, vars{"typed": "r", "isTyped": true, "withGroups": true})),

	op("FindTweets", "by relevance", by(reader, vars{"query": "word0", "orderBy": "RELEVANCE"})),
	op("FindTweets", "two words, newest", by(reader, vars{"query": "word0 word1", "orderBy": "NEWEST"})),
	op("FindPeople", "a common name", by(reader, vars{"query": "robin", "amongFollowees": false})),
	op("FindPeople", "a common and a rare name", by(reader, vars{"query": "robin surname77x", "amongFollowees": false})),
	op("FindPeople", "among followees", by(star, vars{"query": "robin", "amongFollowees": true})),
	op("Searches", "", by(reader, nil)),
	op("Trends", "", by(reader, vars{"limit": 20, "weeksAgo": 1})),
}
