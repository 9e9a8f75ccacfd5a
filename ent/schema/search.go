package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// backlogMark is a row of a backlog: a tweet, whose id it shares, that background work has yet to catch up with.
type backlogMark struct{ ent.Schema }

func (backlogMark) Fields() []ent.Field {
	return []ent.Field{field.Int64("id"), field.Int64("position").Comment("Of its latest change, in the log.")}
}

// UnindexedTweet is a tweet whose search entries may be out of date.
type UnindexedTweet struct{ backlogMark }

// Indexes of UnindexedTweet. A search reads the latest changes itself.
func (UnindexedTweet) Indexes() []ent.Index { return []ent.Index{index.Fields("position")} }

// IndexedTweet says which search entries a tweet has. That spares them a second index, by tweet.
type IndexedTweet struct{ ent.Schema }

// Fields of IndexedTweet.
func (IndexedTweet) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int64("create_time"),
		field.Bytes("terms").MaxLen(1<<24 - 1).Comment("64-bit numbers, little-endian."),
	}
}

// UserTerm is a word of a user's names, or one of their profile's hashtags.
type UserTerm struct{ ent.Schema }

// Fields of UserTerm.
func (UserTerm) Fields() []ent.Field {
	return []ent.Field{field.String("term"), field.Int64("user_id")}
}

// Indexes of UserTerm.
func (UserTerm) Indexes() []ent.Index {
	return []ent.Index{index.Fields("term", "user_id"), index.Fields("user_id")}
}

// SearchHistory is the latest searches of a user, whose id it shares.
type SearchHistory struct{ ent.Schema }

// Fields of SearchHistory.
func (SearchHistory) Fields() []ent.Field {
	return []ent.Field{field.Int64("id"), field.Text("queries").Sensitive().Comment("One a line, the latest first.")}
}
