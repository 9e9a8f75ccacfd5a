package model_test

import "github.com/pharos-server/pharos/test/model"

const mentionsQuery = `query($ids: [ID!]!) { tweets(ids: $ids) { parts { kind text target user { id } } } }`

var mentionCases = []string{
	"a mention follows a rename", "a mention of nobody stays so when the name is taken", "a mention of a deleted account",
}

// compareMentions reads whom the mentions in some of the tweets stand for.
func (o observer) compareMentions(tweets []*model.Tweet) {
	tweets = first(longPage, where(tweets, func(tweet *model.Tweet) bool {
		return o.world.Visible(o.viewer, tweet.ID) != nil && len(tweet.Latest().Mentions) > 0
	}))
	got := o.client(o.viewer, o.node).Do(mentionsQuery, object{"ids": each(tweets, idOf)}).Get("tweets").Array()
	for i, tweet := range tweets {
		want := each(tweet.Latest().Mentions, o.mention)
		o.requireJSON(want, got[i].Get(`parts.#(kind=="MENTION")#`).Raw, "the mentions of %s", tweet.ID)
	}
}

func (o observer) mention(m model.Mention) any {
	want := object{"kind": "MENTION", "text": "@" + m.Name, "target": m.Name, "user": nil}
	switch {
	case m.User == model.Nobody:
		named := where(o.cast, func(user model.UserID) bool { return o.world.Name(user) == m.Name })
		o.cover("a mention of nobody stays so when the name is taken", len(named) > 0)
	case o.world.HasAccount(m.User):
		want["target"], want["user"] = o.world.Name(m.User), withID(m.User)
		o.cover("a mention follows a rename", o.world.Name(m.User) != m.Name)
	default:
		want["target"], want["user"] = "deleted user", withID(m.User)
		o.cover("a mention of a deleted account", true)
	}
	return want
}
