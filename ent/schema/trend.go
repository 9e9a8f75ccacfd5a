package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// UncountedTweet is a new tweet that trends have yet to count.
type UncountedTweet struct{ backlogMark }

// MiscountedTweet is a tweet that has been changed or removed since trends last looked at it.
type MiscountedTweet struct{ backlogMark }

// CountedTweet is a public tweet, whose id it shares, as trends have counted it.
type CountedTweet struct{ ent.Schema }

// Fields of CountedTweet.
func (CountedTweet) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int64("week"),
		field.Int64("author_id"),
		field.Text("words").Comment("One a line."),
	}
}

// KeywordUse is how many of one person's public tweets of one week have one word. Its id is a hash of those three.
type KeywordUse struct{ ent.Schema }

// Fields of KeywordUse.
func (KeywordUse) Fields() []ent.Field { return []ent.Field{field.Int64("id"), field.Int64("tweets")} }

// KeywordCount is how many people used a word in a week. Its id is a hash of those two.
type KeywordCount struct{ ent.Schema }

// Fields of KeywordCount.
func (KeywordCount) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int64("week").Comment("Counts from the one that began on 29 December 1969."),
		field.String("word"),
		field.Bool("is_hashtag"),
		field.Int64("people"),
	}
}

// Indexes of KeywordCount.
func (KeywordCount) Indexes() []ent.Index {
	return []ent.Index{index.Fields("week", "is_hashtag", "people", "word").Annotations(entsql.DescColumns("people"))}
}
