package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Letter is an e-mail that has not been sent. It holds ids alone, and is deleted once it is sent.
type Letter struct{ ent.Schema }

// Fields of Letter.
func (Letter) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int("kind"),
		field.Int64("user_id"),
		field.Int64("actor_id"),
		field.Int64("tweet_seq"),
		field.Int64("enclosure_id"),
		field.Int64("create_time"),
		field.Int64("due_time").Comment("When a worker next takes it up."),
		field.Int("state").Default(0),
		field.Int("refusals").Default(0),
		field.String("last_error").Default(""),
	}
}

// Indexes of Letter.
func (Letter) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("state", "due_time"), index.Fields("user_id"), index.Fields("actor_id"), index.Fields("enclosure_id"),
	}
}

// Enclosure is what letters say beyond their ids. Those that are queued together share one.
type Enclosure struct{ ent.Schema }

// Fields of Enclosure.
func (Enclosure) Fields() []ent.Field {
	return []ent.Field{field.Int64("id"), field.Bytes("sealed").MaxLen(1 << 20).Sensitive()}
}

// MailPreference is a person's choices about e-mail. Its id is theirs. With no row, they have made none.
type MailPreference struct{ ent.Schema }

// Fields of MailPreference.
func (MailPreference) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.String("language"),
		field.Int("declined").Comment("A bit for each kind of letter that is turned off."),
	}
}

// Publication is product events that the broker has not yet confirmed.
type Publication struct{ ent.Schema }

// Fields of Publication.
func (Publication) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Bytes("events").MaxLen(1 << 20).Comment("Those of one write, as JSON."),
		field.Int64("due_time"),
	}
}

// Indexes of Publication.
func (Publication) Indexes() []ent.Index {
	return []ent.Index{index.Fields("due_time")}
}
