package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Follow is one user following another. Its id gives the order in which follows began.
type Follow struct{ ent.Schema }

// Fields of Follow.
func (Follow) Fields() []ent.Field {
	return []ent.Field{field.Int64("follower_id"), field.Int64("followee_id")}
}

// Edges of Follow.
func (Follow) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("follower", User.Type).Field("follower_id").Unique().Required(),
		edge.To("followee", User.Type).Field("followee_id").Unique().Required(),
	}
}

// Indexes of Follow.
func (Follow) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("follower_id", "followee_id").Unique(),
		index.Fields("follower_id"),
		index.Fields("followee_id"),
	}
}

// Engagement is all that one user has done with one tweet. Counts are derived from these rows.
type Engagement struct{ ent.Schema }

// Annotations of Engagement.
func (Engagement) Annotations() []schema.Annotation {
	return []schema.Annotation{field.ID("user_id", "tweet_id")}
}

// Fields of Engagement.
func (Engagement) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("user_id"),
		field.Int64("tweet_id"),
		field.Int("state").Comment("0 for none, then delivered, exposed, clicked."),
		field.Int64("seen_position").Comment("The log position at which it was first exposed, or 0."),
		field.Int64("click_order").Comment("Rises with each click of anyone's, or 0."),
		field.Int64("favorite_order").Comment("Likewise, and 0 unless it is a favourite."),
		field.Bool("liked"),
		field.Int("reaction").Comment("0 for none, then love, like, fire, laugh."),
	}
}

// Edges of Engagement.
func (Engagement) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("user", User.Type).Field("user_id").Unique().Required(),
		edge.To("tweet", Tweet.Type).Field("tweet_id").Unique().Required(),
	}
}

// Indexes of Engagement.
func (Engagement) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("user_id", "click_order"),
		index.Fields("user_id", "favorite_order"),
		index.Fields("tweet_id"),
	}
}

// TweetCount is the totals of one tweet, whose id it shares, less the CountChanges that are still waiting.
type TweetCount struct{ ent.Schema }

// Fields of TweetCount.
func (TweetCount) Fields() []ent.Field {
	return append(countFields(),
		field.Int64("id"),
		field.Int64("comments").Comment("Replies, at any depth, that inherit the tweet's audience."),
		field.Int64("active_until").Comment("When it stops being scored afresh. 0 for a reply."),
	)
}

// Indexes of TweetCount.
func (TweetCount) Indexes() []ent.Index { return []ent.Index{index.Fields("active_until")} }

// CountChange is an addition to a tweet's totals, waiting to be written back.
type CountChange struct{ ent.Schema }

// Fields of CountChange.
func (CountChange) Fields() []ent.Field { return append(countFields(), field.Int64("tweet_id")) }

// Indexes of CountChange.
func (CountChange) Indexes() []ent.Index { return []ent.Index{index.Fields("tweet_id")} }

func countFields() []ent.Field {
	return []ent.Field{
		field.Int64("likes"), field.Int64("favorites"), field.Int64("views"), field.Int64("exposures"),
		field.Int64("loves"), field.Int64("thumbs"), field.Int64("fires"), field.Int64("laughs"),
	}
}

// Ranking is the best-scoring tweets at one moment. It never changes, so a feed can be paged through it.
type Ranking struct{ ent.Schema }

// Fields of Ranking.
func (Ranking) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id").Comment("The Unix time at which it was scored, in milliseconds."),
		field.Bytes("entries").MaxLen(1 << 20),
	}
}
