package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
)

// AccessList is the unnamed, unchangeable group behind a view or edit list. It has a table of its own so that no
// listing can show it and it takes no id from the named groups.
type AccessList struct{ ent.Schema }

// Fields of AccessList.
func (AccessList) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.String("digest").MaxLen(64).Unique().Immutable().Comment("SHA-256 of the ids: equal lists share a row."),
	}
}

// Edges of AccessList.
func (AccessList) Edges() []ent.Edge {
	return []ent.Edge{edge.To("users", User.Type), edge.To("groups", Group.Type)}
}
