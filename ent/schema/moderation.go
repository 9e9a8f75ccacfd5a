package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Report is one user's complaint about another, or about a tweet of theirs.
type Report struct{ ent.Schema }

// Fields of Report.
func (Report) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("reporter_id"),
		field.Int64("subject_id").Comment("The user reported, or the tweet's author."),
		field.UUID("tweet_uuid", uuid.UUID{}).Comment("All zeros in a report of a user."),
		field.Text("snapshot").Sensitive().Comment("The tweet as the reporter saw it, in JSON, or empty."),
		field.String("category").MaxLen(16),
		field.Text("comment").Optional().Nillable(),
		field.Int64("create_time"),
		field.String("status").MaxLen(16),
	}
}

// Indexes of Report.
func (Report) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("status"), index.Fields("reporter_id", "create_time"), index.Fields("subject_id", "tweet_uuid", "status"),
	}
}

// AuditEntry is one act of an administrator or the operator. It is never changed or deleted.
type AuditEntry struct{ ent.Schema }

// Fields of AuditEntry.
func (AuditEntry) Fields() []ent.Field {
	return []ent.Field{
		field.String("action").MaxLen(32),
		field.Int64("actor_id").Comment("0 for the operator."),
		field.Int64("subject_id").Comment("The user whom it concerns, or 0."),
		field.UUID("tweet_uuid", uuid.UUID{}).Optional().Nillable(),
		field.Int64("report_id").Optional().Nillable(),
		field.Int64("group_id").Optional().Nillable(),
		field.Text("reason").Optional().Nillable(),
		field.Int64("create_time"),
	}
}

// Indexes of AuditEntry.
func (AuditEntry) Indexes() []ent.Index { return []ent.Index{index.Fields("subject_id")} }
