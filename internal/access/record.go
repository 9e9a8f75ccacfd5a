package access

import (
	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Right is something that a list can grant.
type Right int

// The rights. Each is inherited on its own.
const (
	View Right = iota
	Edit
)

// Rights lists every right.
var Rights = [...]Right{View, Edit}

// Category is a value of TweetCategory.
type Category string

// Body is the part of a tweet that an editor changes.
type Body struct {
	Title   *string
	Content string
	// Hashtags are the GivenHashtags that came as a list, then those found in the content.
	Hashtags      []string
	GivenHashtags int
	Category      *Category
	Location      *string
}

// FootprintKind is a value of the enum of that name.
type FootprintKind string

// Footprint is what makes a tweet a moment of its author's life.
type Footprint struct {
	OccurAt     int64
	Kind        FootprintKind
	IsMilestone bool
}

// Setting is how a tweet gets one right.
type Setting struct {
	// List is the tweet's own list, or zero while it inherits.
	List int64
	// Source is the tweet whose list applies: the nearest with a list of its own, from this one up, or else the root.
	Source int64
}

// Record is a stored tweet that has not been through the door. It must not reach a client.
type Record struct {
	Body
	// Seq counts tweets in the order of their making, and is how they refer to each other.
	Seq           int64
	ID            uuid.UUID
	AuthorID      int64
	ParentSeq     int64
	ParentTweetID *uuid.UUID
	Settings      [len(Rights)]Setting
	// Footprint is nil for any other tweet.
	Footprint *Footprint
	// IsDraft shuts out everyone but the author, whatever the settings say. A draft has no replies.
	IsDraft bool
	// Linked is for package timeline: see there.
	Linked     bool
	Version    int
	EditorID   int64
	CreateTime int64
	UpdateTime int64
}

// RecordOf converts a row.
func RecordOf(row *ent.Tweet) *Record {
	setting := func(list, source int64) Setting {
		if source == 0 {
			source = row.ID
		}
		return Setting{List: list, Source: source}
	}
	var footprint *Footprint
	if row.OccurAt != nil {
		footprint = &Footprint{OccurAt: *row.OccurAt, Kind: FootprintKind(row.FootprintKind), IsMilestone: row.IsMilestone}
	}
	return &Record{
		Body: Body{
			Title: row.Title, Content: row.Content, Hashtags: database.SplitLines(row.Hashtags),
			GivenHashtags: row.GivenHashtags, Category: (*Category)(row.Category), Location: row.Location,
		},
		Seq: row.ID, ID: row.UUID, AuthorID: row.AuthorID, ParentSeq: row.ParentID, ParentTweetID: row.ParentUUID,
		Settings: [...]Setting{
			View: setting(row.ViewListID, row.ViewSourceID),
			Edit: setting(row.EditListID, row.EditSourceID),
		},
		Footprint: footprint, IsDraft: row.IsDraft, Linked: row.Linked, Version: row.Version, EditorID: row.EditorID,
		CreateTime: row.CreateTime, UpdateTime: row.UpdateTime,
	}
}

// clone shares the hashtags, the footprint and the optional texts, which a write replaces but never alters.
func (r *Record) clone() *Record {
	if r == nil {
		return nil
	}
	return new(*r)
}

// Size estimates the record's bytes in memory.
func (r *Record) Size() int {
	if r == nil {
		return 0
	}
	size := 288 + len(r.Content)
	for _, optional := range []*string{r.Title, r.Location} {
		if optional != nil {
			size += 16 + len(*optional)
		}
	}
	for _, hashtag := range r.Hashtags {
		size += 16 + len(hashtag)
	}
	return size
}
