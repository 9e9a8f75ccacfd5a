package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// PendingEvent is something that has happened, of which people have yet to be told.
type PendingEvent struct{ ent.Schema }

// Fields of PendingEvent.
func (PendingEvent) Fields() []ent.Field {
	return []ent.Field{field.Int64("actor_id").Comment("0 if it notifies nobody."), field.Text("body").Comment("JSON.")}
}

// Notification is one line of an inbox. Its id gives the order, so a folded line is stored anew when it grows.
type Notification struct{ ent.Schema }

// Fields of Notification.
func (Notification) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("user_id").Comment("0 for an announcement, which is everyone's."),
		field.Int64("tweet_id"),
		field.String("kind").MaxLen(24),
		field.Int64("subject").Comment("What tells it from others of its kind: a follower, a group, a version or a list."),
		field.Int64("actor_id").Comment("0 for an administrator's word and for a folded line."),
		field.JSON("latest_actors", []int64{}).Optional().Comment("Of a folded line."),
		field.Int("actor_count").Default(0).Comment("Of a folded line."),
		field.Text("title").Optional(),
		field.Text("text").Optional(),
		field.Int64("create_time"),
	}
}

// Indexes of Notification.
func (Notification) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("user_id", "tweet_id", "kind", "subject").Unique(), index.Fields("user_id"), index.Fields("actor_id"),
	}
}

// FoldedActor is one of the people behind a folded notification.
type FoldedActor struct{ ent.Schema }

// Fields of FoldedActor.
func (FoldedActor) Fields() []ent.Field {
	return []ent.Field{field.Int64("tweet_id"), field.String("kind").MaxLen(24), field.Int64("actor_id"), field.Int64("user_id")}
}

// Indexes of FoldedActor.
func (FoldedActor) Indexes() []ent.Index {
	return []ent.Index{index.Fields("tweet_id", "kind", "actor_id").Unique(), index.Fields("actor_id")}
}

// ReadMark says which notifications the user whose id it shares has read.
type ReadMark struct{ ent.Schema }

// Fields of ReadMark.
func (ReadMark) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int64("up_to").Comment("Every notification up to this id."),
		field.JSON("later", []int64{}).Comment("And these."),
	}
}
