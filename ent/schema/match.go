package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Embedding is one model's vector for one text of one user. It goes when the text does.
type Embedding struct{ ent.Schema }

// Fields of Embedding.
func (Embedding) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("user_id"),
		field.String("model"),
		field.Int64("text_hash"),
		field.Bytes("vector").MaxLen(1<<16 - 1).Comment("32-bit floats, little-endian."),
	}
}

// Indexes of Embedding.
func (Embedding) Indexes() []ent.Index {
	return []ent.Index{index.Fields("user_id", "text_hash", "model").Unique(), index.Fields("text_hash", "model")}
}

// Story is the public footprints of a user, whose id it shares, as the vector index holds them.
type Story struct{ ent.Schema }

// Fields of Story.
func (Story) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int64("generation"),
		field.Int64("revision").Unique().Comment("Rises with each story written, so that an index can follow."),
		field.Bytes("steps").MaxLen(1<<16 - 1).Comment("Which footprints, in life order. None takes the user out of the index."),
		field.Bytes("vectors").MaxLen(1<<24 - 1),
	}
}

// StaleStory says that the texts of the user whose id it shares have changed since they were embedded.
type StaleStory struct{ ent.Schema }

// Fields of StaleStory.
func (StaleStory) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int64("position").Comment("Where in the change log they last did."),
		field.Int64("claimed_until").Comment("The Unix time until which a worker has it."),
	}
}

// Indexes of StaleStory.
func (StaleStory) Indexes() []ent.Index { return []ent.Index{index.Fields("position")} }

// Corpus is the one row that describes all the stories.
type Corpus struct{ ent.Schema }

// Fields of Corpus.
func (Corpus) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Text("recipe").Comment("The model and the weights that the stories are made with."),
		field.Int64("generation").Comment("Changes with the recipe."),
		field.Int64("begin_position").Comment("The generation is whole once no story is stale from this position or before."),
		field.Int64("revision").Comment("That of the last story written."),
		field.Int64("steps").Comment("How many vectors the stories hold."),
		field.Bytes("sum").MaxLen(1<<16 - 1).Comment("The sum of those vectors."),
	}
}
