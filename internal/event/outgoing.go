package event

import "github.com/google/uuid"

// Letter is an e-mail to be sent to a user, if they may still have it by then. It holds none of a tweet's text: whoever
// writes it out takes TweetSeq through the door.
type Letter struct {
	// Kind is FOLLOWED, BOWL, NEW_FOOTPRINT, ANNOUNCEMENT, or that of an account.Notice.
	Kind string
	// TweetSeq is the bowl or the footprint.
	UserID, ActorID, TweetSeq int64
	// Title and Text are those of an announcement. For a suspension, Text is the reason.
	Title, Text string
	// Address is set in a warning, which goes there whatever the user's address is by then.
	Address string
}

// Published is an event as the operator's own consumers get it. Its Type is the routing key.
type Published struct {
	Type    string    `json:"type"`
	Time    int64     `json:"time"`
	ActorID int64     `json:"actorId,omitzero"`
	UserID  int64     `json:"userId,omitzero"`
	TweetID uuid.UUID `json:"tweetId,omitzero"`
}
