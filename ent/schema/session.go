package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Session is one sign-in. A token counts only while the session that it names exists.
type Session struct{ ent.Schema }

// Fields of Session.
func (Session) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id").Comment("Random, so that a restored database cannot revive an old token."),
		field.Int64("user_id"),
		field.Int64("expire_time").Comment("When its latest access token expires."),
		field.Int64("end_time").Comment("When it can no longer be refreshed either."),
		field.Int64("create_time"),
		field.Int64("refresh_time").Comment("When its refresh token was made."),
		field.String("family_hash").MaxLen(64).Optional().Nillable().Unique().Sensitive().
			Comment("Of the part that all its refresh tokens share. Null if it has none."),
		field.String("refresh_hash").MaxLen(64).Default("").Sensitive().Comment("Of its latest refresh token."),
		field.String("address").Default(""),
		field.String("user_agent").Default(""),
	}
}

// Edges of Session.
func (Session) Edges() []ent.Edge {
	return []ent.Edge{edge.To("user", User.Type).Field("user_id").Unique().Required()}
}

// Indexes of Session.
func (Session) Indexes() []ent.Index {
	return []ent.Index{index.Fields("user_id"), index.Fields("end_time")}
}

// AccountLink is a single-use token that was sent to a user's present e-mail address.
type AccountLink struct{ ent.Schema }

// Fields of AccountLink.
func (AccountLink) Fields() []ent.Field {
	return []ent.Field{
		field.String("token_hash").MaxLen(64).Unique().Sensitive(),
		field.String("kind").MaxLen(16),
		field.Int64("user_id"),
		field.Int64("expire_time"),
	}
}

// Indexes of AccountLink.
func (AccountLink) Indexes() []ent.Index {
	return []ent.Index{index.Fields("user_id"), index.Fields("expire_time")}
}
