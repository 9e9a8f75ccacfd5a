// Package event lets a write say what happened, at the cost of one small row. Package notify does the rest later.
package event

import (
	"encoding/json"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Kind is a value of NotificationKind.
type Kind string

// The kinds.
const (
	Followed        Kind = "FOLLOWED"
	Reply           Kind = "REPLY"
	Mention         Kind = "MENTION"
	Like            Kind = "LIKE"
	Reaction        Kind = "REACTION"
	Bowl            Kind = "BOWL"
	BowlAccepted    Kind = "BOWL_ACCEPTED"
	NewFootprint    Kind = "NEW_FOOTPRINT"
	ViewGranted     Kind = "VIEW_GRANTED"
	EditGranted     Kind = "EDIT_GRANTED"
	AddedToGroup    Kind = "ADDED_TO_GROUP"
	Edited          Kind = "EDITED"
	AudienceWidened Kind = "AUDIENCE_WIDENED"
	AudienceKept    Kind = "AUDIENCE_KEPT"
	EditorAdded     Kind = "EDITOR_ADDED"
	ReplyDetached   Kind = "REPLY_DETACHED"
	Announcement    Kind = "ANNOUNCEMENT"
	TweetRemoved    Kind = "TWEET_REMOVED"
	Suspended       Kind = "SUSPENDED"

	SuspensionLifted Kind = "SUSPENSION_LIFTED"
	ReportUpheld     Kind = "REPORT_UPHELD"
	ReportDismissed  Kind = "REPORT_DISMISSED"
)

// GroupOwnerAssigned is the kind for an administrator giving a group a new owner.
const GroupOwnerAssigned Kind = "GROUP_OWNER_ASSIGNED"

// InboxTopic names a user's notifications. A block or a mute changes them too.
var InboxTopic = changelog.NewKind("notifications").Of

// Event is something that happened.
type Event struct {
	// Type is the name under which it is published to the operator, or empty if it is not.
	Type string `json:",omitzero"`
	// Kind is how people are notified, or empty if they are not.
	Kind    Kind `json:",omitzero"`
	Time    int64
	ActorID int64
	// UserID is whom it was done to, if that is one person.
	UserID   int64     `json:",omitzero"`
	TweetSeq int64     `json:",omitzero"`
	TweetID  uuid.UUID `json:",omitzero"`
	// Subject tells apart events that are otherwise alike, each of which is to notify.
	Subject int64 `json:",omitzero"`

	// Names are those written after an @, in an event that release 0.1.0 stored.
	Names []string `json:",omitzero"`
	// Before and After are the audiences on either side of a change.
	Before, After Audience `json:",omitzero"`
	// Heirs are the replies that a change of audience reaches. Without them, it reaches all up to LastSeq whose source
	// is the tweet.
	Heirs   []int64 `json:",omitzero"`
	LastSeq int64   `json:",omitzero"`
	// Members were put into a group, or mentioned.
	Members access.List `json:",omitzero"`

	// Reached is how far a fan-out has got.
	Reached Place `json:",omitzero"`
}

// Audience is a list, and the author who set it. With no list it is everyone.
type Audience struct{ ListID, AuthorID int64 }

// Place is a row in a long list of recipients.
type Place struct{ GroupID, Time, ID int64 }

// About starts an event on a tweet.
func About(record *access.Record, actorID int64, kind Kind) Event {
	return Event{Kind: kind, ActorID: actorID, TweetSeq: record.Seq, TweetID: record.ID}
}

// Notifies reports whether anyone may have to be told.
func (e Event) Notifies() bool { return e.Kind != "" && (e.UserID == 0 || e.UserID != e.ActorID) }

// Journal keeps events until they are delivered.
type Journal struct {
	// Publishing says whether anyone wants the events that notify nobody.
	Publishing func() bool
}

// Raise stores events in the write that caused them. A nil journal drops them.
func (j *Journal) Raise(tx *changelog.Tx, events ...Event) error {
	if j == nil {
		return nil
	}
	var values []any
	for _, e := range events {
		var actorID int64
		if e.Notifies() {
			if e.Kind != Announcement { // which outlives its maker's account
				actorID = e.ActorID
			}
		} else if e.Type == "" || !j.Publishing() {
			continue
		}
		if e.Time == 0 {
			e.Time = tx.Now
		}
		body, err := json.Marshal(e)
		if err != nil {
			return err
		}
		values = append(values, actorID, string(body))
	}
	tx.InsertValues("pending_events (actor_id, body)", values...)
	return nil
}
