package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Group is a named set of users and other groups. A deleted group keeps its row and loses its edges, so that its
// id, which lists may still hold, is never given to another.
type Group struct{ ent.Schema }

// Fields of Group.
func (Group) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Text("name"),
		field.Int64("creator_id"),
		field.Int64("parent_id").Optional().Comment("The group that this one was made inside."),
		field.Bool("deleted").Default(false),
		field.Int64("create_time"),
		field.Int64("update_time"),
	}
}

// Edges of Group.
func (Group) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("creator", User.Type).Field("creator_id").Unique().Required(),
		edge.To("users", User.Type).Through("memberships", Membership.Type),
		edge.To("subgroups", Group.Type).
			StorageKey(edge.Columns("holder_id", "subgroup_id")).
			Through("nestings", Nesting.Type),
		edge.From("holders", Group.Type).Ref("subgroups"),
		edge.From("access_lists", AccessList.Type).Ref("groups"),
	}
}

// Indexes of Group.
func (Group) Indexes() []ent.Index {
	return []ent.Index{index.Fields("creator_id", "deleted")}
}

// Membership lists a user directly in a group.
type Membership struct{ ent.Schema }

// Annotations of Membership.
func (Membership) Annotations() []schema.Annotation {
	return []schema.Annotation{field.ID("group_id", "user_id")}
}

// Fields of Membership.
func (Membership) Fields() []ent.Field {
	return []ent.Field{field.Int64("group_id"), field.Int64("user_id")}
}

// Edges of Membership.
func (Membership) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("group", Group.Type).Field("group_id").Unique().Required(),
		edge.To("user", User.Type).Field("user_id").Unique().Required(),
	}
}

// Indexes of Membership.
func (Membership) Indexes() []ent.Index {
	return []ent.Index{index.Fields("user_id", "group_id")}
}

// Nesting puts one group inside another.
type Nesting struct{ ent.Schema }

// Annotations of Nesting.
func (Nesting) Annotations() []schema.Annotation {
	return []schema.Annotation{field.ID("holder_id", "subgroup_id")}
}

// Fields of Nesting.
func (Nesting) Fields() []ent.Field {
	return []ent.Field{field.Int64("holder_id"), field.Int64("subgroup_id")}
}

// Edges of Nesting.
func (Nesting) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("holder", Group.Type).Field("holder_id").Unique().Required(),
		edge.To("subgroup", Group.Type).Field("subgroup_id").Unique().Required(),
	}
}

// Indexes of Nesting.
func (Nesting) Indexes() []ent.Index {
	return []ent.Index{index.Fields("subgroup_id", "holder_id")}
}

// GroupResponse is what a user has done about a group that someone else put them into or gave them.
type GroupResponse struct{ ent.Schema }

// Fields of GroupResponse.
func (GroupResponse) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("user_id"),
		field.Int64("group_id"),
		field.String("response").MaxLen(16).Comment("ACCEPTED, LEFT or PENDING."),
		field.Int64("create_time"),
	}
}

// Indexes of GroupResponse.
func (GroupResponse) Indexes() []ent.Index {
	return []ent.Index{index.Fields("user_id", "group_id").Unique(), index.Fields("group_id")}
}
