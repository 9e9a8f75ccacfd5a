package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Tweet is anything that a person writes.
type Tweet struct{ ent.Schema }

// Fields of Tweet.
func (Tweet) Fields() []ent.Field {
	return append([]ent.Field{
		field.Int64("id").Comment("Counts up in commit order. It would betray hidden tweets, so clients never see it."),
		field.UUID("uuid", uuid.UUID{}).Unique().Immutable(),
		field.Int64("author_id").Comment("-1 for a placeholder."),
		field.Int64("parent_id").Optional().Immutable(),
		field.UUID("parent_uuid", uuid.UUID{}).Optional().Nillable().Immutable(),
		field.Int64("root_id").Default(0).Immutable().Comment("The tweet that began the conversation. 0 for that tweet."),
		field.Int64("starter_id").Default(0).Immutable().Comment("Who wrote it. Likewise."),
		field.Int64("view_source_id").Optional().Comment("Null for a root and for a tweet with its own list."),
		field.Int64("edit_source_id").Optional(),
		field.Int64("view_list_id").Optional().Comment("Null while the tweet inherits."),
		field.Int64("edit_list_id").Optional(),
		field.Int64("kept_from_id").Default(0).Comment("Who set the view list, if the reply kept it from a tweet above."),
		field.Int64("private_writer_id").Default(0).Comment("Who wrote in the reply while it was restricted. -1 for two people."),
		field.Int8("visibility").Default(0).Comment("0 as its list says, 1 hidden by the starter, 2 below a removed tweet."),
		field.Bool("shows_list").Default(false).Comment("Its audience may read its view list."),
		field.Bool("is_closed").Default(false).Comment("The conversation that it began takes no new replies."),
		field.Bool("is_opening").Default(false).Comment("It drops its view list once the private replies below have kept theirs."),
		field.Bool("linked").Default(false).Comment("Timelines merge the replies under this source, and hold no copies."),
		field.Int64("create_time").Immutable(),
		field.Int64("occur_at").Optional().Nillable().Comment("Null unless it is a footprint."),
		field.String("footprint_kind").MaxLen(16).Optional(),
		field.Bool("is_milestone").Default(false),
		field.Bool("is_draft").Default(false),
	}, versionFields()...)
}

// Edges of Tweet.
func (Tweet) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("author", User.Type).Field("author_id").Unique().Required(),
		edge.To("replies", Tweet.Type).From("parent").Field("parent_id").Unique().Immutable(),
		edge.To("view_heirs", Tweet.Type).From("view_source").Field("view_source_id").Unique(),
		edge.To("edit_heirs", Tweet.Type).From("edit_source").Field("edit_source_id").Unique(),
		edge.From("engaged_users", User.Type).Ref("engaged").Through("engagements", Engagement.Type),
		edge.To("view_list", AccessList.Type).Field("view_list_id").Unique(),
		edge.To("edit_list", AccessList.Type).Field("edit_list_id").Unique(),
	}
}

// Indexes of Tweet. Both databases end an index with the row's id, so the first three are in timeline order.
func (Tweet) Indexes() []ent.Index {
	return []ent.Index{
		// The columns after the id let tweets be counted without reading them.
		index.Fields("author_id", "create_time", "id", "view_source_id", "view_list_id", "is_draft",
			"starter_id", "kept_from_id", "visibility").StorageKey("tweet_authors"),
		index.Fields("parent_id", "create_time", "id", "author_id", "view_list_id", "kept_from_id", "visibility").
			StorageKey("tweet_replies"),
		index.Fields("view_source_id", "create_time"),
		index.Fields("view_source_id", "private_writer_id").StorageKey("tweet_private_replies"),
		index.Fields("author_id", "occur_at").StorageKey("tweet_footprints"),
	}
}

// ConversationMute keeps one conversation out of one user's notifications.
type ConversationMute struct{ ent.Schema }

// Fields of ConversationMute.
func (ConversationMute) Fields() []ent.Field {
	return []ent.Field{field.Int64("user_id"), field.Int64("root_id")}
}

// Indexes of ConversationMute.
func (ConversationMute) Indexes() []ent.Index {
	return []ent.Index{index.Fields("user_id", "root_id").Unique(), index.Fields("root_id")}
}

// Erasure hides the tweets of the user whose id it shares, while their account is being deleted.
type Erasure struct{ ent.Schema }

// Fields of Erasure.
func (Erasure) Fields() []ent.Field { return []ent.Field{field.Int64("id")} }

// SpentKey is the id of a removed tweet that an idempotency key had made.
type SpentKey struct{ ent.Schema }

// Fields of SpentKey.
func (SpentKey) Fields() []ent.Field {
	return []ent.Field{field.UUID("uuid", uuid.UUID{}).Unique(), field.Int64("remove_time")}
}

// Indexes of SpentKey.
func (SpentKey) Indexes() []ent.Index { return []ent.Index{index.Fields("remove_time")} }

// Revision is a version of a tweet that an edit has replaced.
type Revision struct{ ent.Schema }

// Fields of Revision.
func (Revision) Fields() []ent.Field {
	return append([]ent.Field{field.Int64("tweet_id")}, versionFields()...)
}

// Edges of Revision.
func (Revision) Edges() []ent.Edge {
	return []ent.Edge{edge.To("tweet", Tweet.Type).Field("tweet_id").Unique().Required()}
}

// Indexes of Revision.
func (Revision) Indexes() []ent.Index {
	return []ent.Index{index.Fields("tweet_id", "version").Unique()}
}

// versionFields are what an edit changes.
func versionFields() []ent.Field {
	return []ent.Field{
		field.Int("version"),
		field.Int64("editor_id"),
		field.Int64("update_time"),
		field.Text("title").Optional().Nillable(),
		field.Text("content"),
		field.Text("hashtags").Comment("One a line: those given, then those found in the content."),
		field.Int("given_hashtags").Comment("How many of the hashtags were given."),
		field.String("category").MaxLen(16).Optional().Nillable(),
		field.Text("location").Optional().Nillable(),
		field.Text("mentions").Optional().Comment("One a line: a user's id, a space, and the name that they were mentioned by."),
	}
}
