package access

import (
	"cmp"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/ident"
)

// Right is something that a person may do with a tweet.
type Right int

// The rights.
const (
	View Right = iota
	Edit
	// Reply has no list of its own: it follows from View's.
	Reply
)

// Rights are those that have a list. Each is inherited on its own.
var Rights = [...]Right{View, Edit}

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

// Visibility is what has been done to a reply, whatever its audience. It is stored.
type Visibility int8

// The visibilities.
const (
	Shown Visibility = iota
	// HiddenByStarter leaves it to its author and to whoever began the conversation.
	HiddenByStarter
	// Detached is for a reply below a removed tweet. It has no audience, and no lists.
	Detached
)

// Nobody is the author of a placeholder. It is not zero, which is the id of a viewer who is signed out.
const Nobody = ident.Nothing

// TwoWriters is the PrivateWriterID of a reply whose author and last editor both wrote in it while it was restricted.
const TwoWriters = -1

// Record is all that is stored of a tweet but its text. It has not been checked, and must not reach a client.
type Record struct {
	// Seq counts tweets in the order of their making, and is how they refer to each other.
	Seq           int64
	ID            uuid.UUID
	AuthorID      int64
	ParentSeq     int64
	ParentTweetID *uuid.UUID
	// RootSeq and StarterID are the tweet that began the conversation, and its author. They are zero for that tweet.
	RootSeq, StarterID int64
	Settings           [len(Rights)]Setting
	// KeptFromID is who set the view list, if the reply kept that list when a tweet above became public.
	KeptFromID int64
	// PrivateWriterID is who wrote or last edited the reply while it was restricted, or zero.
	PrivateWriterID int64
	// Footprint is nil for any other tweet.
	Footprint  *Footprint
	Visibility Visibility
	// IsDraft shuts out everyone but the author, whatever the settings say. A draft has no replies.
	IsDraft bool
	// ShowsList lets the audience read the tweet's own view list.
	ShowsList bool
	// IsClosed is set on a root whose conversation takes no new replies.
	IsClosed bool
	// IsOpening is for package tweet, and Linked for package timeline: see there.
	IsOpening, Linked bool
	Version           int
	EditorID          int64
	CreateTime        int64
	UpdateTime        int64
}

// Conversation is the sequence number of the tweet's root, which may have been removed.
func (r *Record) Conversation() int64 { return cmp.Or(r.RootSeq, r.Seq) }

// Starter is who began the tweet's conversation.
func (r *Record) Starter() int64 { return cmp.Or(r.StarterID, r.AuthorID) }

// IsRemoved reports whether the tweet is a placeholder, left by a deleted account where others had replied.
func (r *Record) IsRemoved() bool { return r.AuthorID == Nobody }

// IsHidden reports whether the starter of its conversation has hidden the reply.
func (r *Record) IsHidden() bool { return r.Visibility == HiddenByStarter }

// IsSource reports whether the tweet takes a right from no tweet above it.
func (r *Record) IsSource(right Right) bool { return r.Settings[right].Source == r.Seq }

// NotePrivateWords records that someone has written in the tweet while it is restricted.
func (r *Record) NotePrivateWords(writerID int64) {
	authorToo := r.PrivateWriterID == r.AuthorID || r.PrivateWriterID == TwoWriters
	if r.PrivateWriterID = writerID; authorToo && writerID != r.AuthorID {
		r.PrivateWriterID = TwoWriters
	}
}

// MayBePublishedBy is false if the reply holds words that someone else wrote while it was restricted.
func (r *Record) MayBePublishedBy(userID int64) bool {
	return r.PrivateWriterID == 0 || r.PrivateWriterID == userID
}

// Seqs gives the records' sequence numbers.
func Seqs(records []*Record) []int64 {
	seqs := make([]int64, len(records))
	for i, record := range records {
		seqs[i] = record.Seq
	}
	return seqs
}

// IsEditedByOther reports whether the present text is by an editor who is not its author, and who must be named with it.
func (r *Record) IsEditedByOther() bool { return r.EditorID != 0 && r.EditorID != r.AuthorID }

// PrivateWriters spells out PrivateWriterID. Noting them in this order gives it again.
func (r *Record) PrivateWriters() []int64 {
	switch r.PrivateWriterID {
	case 0:
		return []int64{}
	case TwoWriters:
		return []int64{r.AuthorID, r.EditorID}
	default:
		return []int64{r.PrivateWriterID}
	}
}
