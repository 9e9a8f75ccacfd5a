package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// NameClaim keeps others from a user name or card slug that someone uses, or from a name or e-mail address that they
// have given up. It holds only a text.Fingerprint.
type NameClaim struct{ ent.Schema }

// Fields of NameClaim.
func (NameClaim) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("user_id"),
		field.String("kind").MaxLen(16),
		field.String("key_hash").MaxLen(32),
		field.String("skeleton").MaxLen(32),
		field.String("folded_skeleton").MaxLen(32),
		field.Int64("expire_time").Comment("0 while the name is in use."),
	}
}

// Indexes of NameClaim.
func (NameClaim) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("user_id", "key_hash").Unique(), index.Fields("skeleton"), index.Fields("folded_skeleton"),
		index.Fields("expire_time"),
	}
}
