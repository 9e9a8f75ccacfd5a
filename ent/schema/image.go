package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
	"github.com/google/uuid"
)

// Image describes an uploaded picture and its thumbnail. The bytes are in the blob store.
type Image struct{ ent.Schema }

// Fields of Image.
func (Image) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", uuid.UUID{}),
		field.Int64("uploader_id"),
		field.Int64("tweet_id").Optional().Comment("The tweet that it is attached to."),
		field.Int("position").Default(0).Comment("Its place among that tweet's images."),
		field.Bool("is_cover").Default(false),
		field.Bool("is_avatar").Default(false),
		field.Int64("delete_time").Optional().Comment("When it is to be deleted. Null while it is in use."),
		field.Text("alt").Optional().Nillable(),
		field.Int("width"),
		field.Int("height"),
		field.String("content_type").MaxLen(32),
		field.String("thumbnail_type").MaxLen(32),
	}
}

// Edges of Image.
func (Image) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("uploader", User.Type).Field("uploader_id").Unique().Required(),
		edge.To("tweet", Tweet.Type).Field("tweet_id").Unique(),
	}
}

// Indexes of Image.
func (Image) Indexes() []ent.Index {
	return []ent.Index{index.Fields("uploader_id", "is_avatar"), index.Fields("tweet_id"), index.Fields("delete_time")}
}

// ReportedImage is an image that a report shows. It is not deleted while the report lasts, whatever becomes of its tweet.
type ReportedImage struct{ ent.Schema }

// Fields of ReportedImage.
func (ReportedImage) Fields() []ent.Field {
	return []ent.Field{field.Int64("report_id"), field.UUID("image_id", uuid.UUID{})}
}

// Indexes of ReportedImage.
func (ReportedImage) Indexes() []ent.Index {
	return []ent.Index{index.Fields("report_id", "image_id").Unique(), index.Fields("image_id")}
}
