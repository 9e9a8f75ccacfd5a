package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// User is an account.
type User struct{ ent.Schema }

// Fields of User.
func (User) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.String("user_name"),
		field.String("user_name_key").Unique(),
		field.String("email").Optional().Nillable(),
		field.String("email_key").Optional().Nillable().Unique(),
		field.Text("first_name").Optional().Nillable(),
		field.Text("last_name").Optional().Nillable(),
		field.String("password_hash").Default("").Sensitive(),
		field.Bool("is_admin").Default(false),
		field.Bool("email_verified").Default(false),
		field.Text("suspended_reason").Optional().Nillable().Comment("Null unless the account is suspended."),
		field.Bool("deleted").Default(false).Comment("The row stays, with nothing personal, so that its id is never reused."),
		field.Int64("create_time"),
		field.Int("follower_count").Default(0),
		field.Int("followee_count").Default(0),
	}
}

// Indexes of User.
func (User) Indexes() []ent.Index {
	return []ent.Index{index.Fields("is_admin"), index.Fields("suspended_reason").Annotations(entsql.Prefix(1))}
}

// Edges of User.
func (User) Edges() []ent.Edge {
	return []ent.Edge{
		edge.From("groups", Group.Type).Ref("users").Through("memberships", Membership.Type),
		edge.To("engaged", Tweet.Type).Through("engagements", Engagement.Type),
		edge.From("access_lists", AccessList.Type).Ref("users"),
	}
}
