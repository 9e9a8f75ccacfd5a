package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Shun is one user blocking or muting another. Its id gives the order in which they did.
type Shun struct{ ent.Schema }

// Fields of Shun.
func (Shun) Fields() []ent.Field {
	return []ent.Field{field.Int64("user_id"), field.Int64("other_id"), field.Bool("is_block").Comment("Or else a mute.")}
}

// Indexes of Shun.
func (Shun) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("user_id", "is_block", "other_id").Unique(),
		index.Fields("user_id", "is_block"),
		index.Fields("other_id", "is_block"),
	}
}
