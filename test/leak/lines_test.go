package leak

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// longAgo is in 2001, so that a time that was imported is never masked as a fresh one.
const longAgo = 1_000_000_000

// recently is an hour ago, in seconds after longAgo.
var recently = int(time.Now().Add(-time.Hour).Unix()) - longAgo

// line is a line of an import.
type line object

func (s *site) load(lines ...line) {
	s.t.Helper()
	encoded := make([]string, len(lines))
	for i, l := range lines {
		encoded[i] = toJSON(s.t, l)
	}
	s.Import(encoded...)
}

func toJSON(t *testing.T, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return string(encoded)
}

func user(id int, name string) line {
	return line{"type": "user", "id": id, "userName": name, "createTime": longAgo}
}

func group(id int, name string, creator int, users, groups []int) line {
	return line{
		"type": "group", "id": id, "name": name, "creatorId": creator, "userIds": users, "groupIds": groups,
		"createdAt": longAgo,
	}
}

func follow(follower, followee int) line {
	return line{"type": "follow", "followerId": follower, "followeeId": followee}
}

func tweet(id string, authorID, second int) line {
	return line{
		"type": "tweet", "id": id, "authorId": authorID, "createTime": longAgo + second,
		"content": "Nothing to hide #common", "category": "News", "location": "Harbour",
	}
}

func secret(id string, authorID, second int) line {
	return tweet(id, authorID, second).with("content", secretContent+" #common").with("title", marker).
		with("hashtags", []string{secretHashtag}).with("category", "Finance").with("location", secretLocation)
}

func (l line) with(key string, value any) line {
	l[key] = value
	return l
}

func (l line) replyTo(parent string) line { return l.with("parentTweetId", parent) }

// at makes a footprint of a tweet, this many days into the life that the tests know.
func (l line) at(day int) line {
	return l.with("type", "footprint").with("occurAt", longAgo+day*24*60*60)
}

func (l line) draft() line { return l.with("isDraft", true) }

func (l line) bowlFor(footprint string) line { return l.with("type", "bowl").replyTo(footprint) }

func push(userID int, bowl string) line {
	return line{"type": "push", "userId": userID, "tweetId": bowl}
}

func reaction(userID int, id string) line {
	return line{"type": "reaction", "userId": userID, "tweetId": id, "reaction": "FIRE"}
}

func answered(userID int, question, text string) line {
	return line{"type": "answer", "userId": userID, "question": question, "text": text}
}

func card(userID int, slug string) line { return line{"type": "card", "userId": userID, "slug": slug} }

func (l line) restricted(viewers, viewGroups, editors []int) line {
	return l.with("permissions", object{
		"inheritViewPermissions": false, "viewPermissionsUserIds": viewers, "viewPermissionsGroupIds": viewGroups,
		"inheritEditPermissions": false, "editPermissionsUserIds": editors,
	})
}
