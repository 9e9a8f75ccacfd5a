package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// LogHead is the one row that every write locks, and that says where the change log ends.
type LogHead struct{ ent.Schema }

// Fields of LogHead.
func (LogHead) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int64("position"),
		field.Int64("mark").Comment("The mark of the change at that position."),
		field.Int64("clock").Comment("The latest time at which any change was made."),
		field.Int64("last_tweet_id"),
	}
}

// Change is one commit in the change log. Its id is its position.
type Change struct{ ent.Schema }

// Fields of Change.
func (Change) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("id"),
		field.Int64("mark").Comment("Random: tells this commit from one at the same position before a restore."),
		field.Int64("clock"),
		field.Int64("last_tweet_id"),
		field.Bytes("topics").MaxLen(1 << 20).Comment("What changed, eight bytes each."),
	}
}

// Job is work in the outbox.
type Job struct{ ent.Schema }

// Fields of Job.
func (Job) Fields() []ent.Field {
	return []ent.Field{
		field.String("kind"),
		field.Text("payload"),
		field.Int64("due_time"),
		field.Int("failures").Default(0),
	}
}

// Indexes of Job.
func (Job) Indexes() []ent.Index {
	return []ent.Index{index.Fields("due_time")}
}

// Schedule says when a recurring task is next due. Whoever moves that time on does the task.
type Schedule struct{ ent.Schema }

// Fields of Schedule.
func (Schedule) Fields() []ent.Field {
	return []ent.Field{field.String("name").Unique(), field.Int64("due_time")}
}

// Secret is a value that is made once and shared by every node.
type Secret struct{ ent.Schema }

// Fields of Secret.
func (Secret) Fields() []ent.Field {
	return []ent.Field{field.String("name").Unique(), field.String("value").Sensitive()}
}
