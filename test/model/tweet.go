package model

import "slices"

// TweetID is a UUID. Empty is none.
type TweetID string

// Tweet is a tweet or a reply.
type Tweet struct {
	ID     TweetID
	Author UserID
	Time   int64
	// Parent is nil for a root. That of a detached reply may be gone.
	Parent      *Tweet
	Permissions Permissions
	Images      []ImageID
	// Revisions are oldest first, so version 1 is at index 0.
	Revisions []Revision
	// Footprint is nil unless it is one.
	Footprint *Footprint
	Draft     bool
	Bowl      bool
	// Hidden is set by the starter. Detached follows the removal of a tweet above.
	Hidden, Detached bool
	// Placeholder is what a deleted account leaves. Its Author is still that account.
	Placeholder bool

	// accepted is the version that the footprint's author accepted.
	accepted int
	order    int
	replies  []*Tweet
	// marks hold when each was last made, counting from 1.
	marks   map[marking]int
	privacy privacy
	// keptFrom set the audience that it kept.
	keptFrom UserID
	// closed and mutedBy are the conversation's, and are held by its root.
	closed  bool
	mutedBy []UserID
	gone    bool
}

// Revision is one version of a tweet's text.
type Revision struct {
	Text
	Hashtags []string
	Mentions []Mention
	Editor   UserID
}

// Version counts from 1.
func (t *Tweet) Version() int { return len(t.Revisions) }

// Accepted reports whether it is a bowl that was accepted as it now stands.
func (t *Tweet) Accepted() bool { return t.accepted == t.Version() }

// Latest is the text as it now stands.
func (t *Tweet) Latest() *Revision { return &t.Revisions[t.Version()-1] }

// HasReplies reports whether anyone has replied, seen or unseen.
func (t *Tweet) HasReplies() bool { return len(t.replies) > 0 }

// revise adds a version, unless the text and the images are no different. The mentions are those of the version that
// the text comes from.
func (w *World) revise(t *Tweet, editor UserID, text Text, images []ImageID, mentions []Mention) {
	if t.Version() == 0 || !text.equals(t.Latest().Text) || !slices.Equal(images, t.Images) {
		t.Revisions = append(t.Revisions,
			Revision{Text: text, Hashtags: text.hashtags(), Mentions: w.bind(text.Content, mentions), Editor: editor})
		t.noteWords(editor)
		w.attach(t, images)
	}
}

// Tweet finds a tweet, or gives nil for one that was removed or never made.
func (w *World) Tweet(id TweetID) *Tweet { return w.tweetsByID[id] }
