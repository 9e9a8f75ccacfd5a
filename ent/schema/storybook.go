package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Profile is what a user, whose id it shares, tells of their life.
type Profile struct{ ent.Schema }

// Fields of Profile.
func (Profile) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Text("life_role").Optional().Nillable(),
		field.Text("introduction").Optional().Nillable(),
		field.String("birthday").MaxLen(10).Optional().Nillable().Sensitive().Comment("As 1990-05-17."),
		field.Text("links").Comment("One a line."),
		field.Text("hashtags").Comment("One a line."),
		field.Bool("hides_ages"),
		field.Bool("opted_out").Comment("They are never offered as a role model."),
	}
}

// Answer is one user's answer to one question of the questionnaire.
type Answer struct{ ent.Schema }

// Fields of Answer.
func (Answer) Fields() []ent.Field {
	return []ent.Field{field.Int64("user_id"), field.String("question").MaxLen(16), field.Text("text").Sensitive()}
}

// Indexes of Answer.
func (Answer) Indexes() []ent.Index { return []ent.Index{index.Fields("user_id", "question").Unique()} }

// Card is the public page of a user, whose id it shares.
type Card struct{ ent.Schema }

// Fields of Card.
func (Card) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.String("slug").MaxLen(64).Unique(),
		field.Bool("is_on"),
		field.UUID("pinned_id", uuid.UUID{}).Optional().Nillable(),
	}
}

// Bowl marks the reply whose id it shares as advice.
type Bowl struct{ ent.Schema }

// Fields of Bowl.
func (Bowl) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int64("footprint_id"),
		field.Int64("author_id"),
		field.Int64("recipient_id").Comment("The footprint's author."),
		field.Int64("create_time"),
		field.Int("accepted_version").Comment("The version that the recipient accepted, or 0."),
		field.Int64("backers").Default(0).Comment("How many of its pushes last."),
		field.Int64("moved_position").Default(0).Comment("Where in the change log a push of it last began or ended."),
	}
}

// Indexes of Bowl.
func (Bowl) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("footprint_id", "create_time"),
		index.Fields("author_id", "create_time"),
		index.Fields("recipient_id", "create_time"),
		index.Fields("footprint_id", "backers", "create_time"),
		index.Fields("author_id", "backers", "create_time"),
		index.Fields("recipient_id", "backers", "create_time"),
		index.Fields("moved_position"),
	}
}

// Push is a stretch of the change log during which a user backed a bowl. One that has ended is kept for a while, so
// that bowls can be paged in the order that they had at one moment.
type Push struct{ ent.Schema }

// Fields of Push.
func (Push) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("bowl_id"),
		field.Int64("user_id"),
		field.Int64("begin_position"),
		field.Int64("end_position").Comment("0 while it lasts."),
		field.Int64("end_time").Comment("Likewise."),
	}
}

// Indexes of Push.
func (Push) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("bowl_id", "end_position", "begin_position"),
		index.Fields("user_id", "bowl_id", "end_position"),
		index.Fields("end_time"),
	}
}
