package model

// privacy is who has put words into a tweet while it was not public.
type privacy struct {
	byAuthor   bool
	lastEditor UserID
}

func (t *Tweet) noteWords(writer UserID) {
	if !t.Public() {
		t.privacy = privacy{byAuthor: t.privacy.byAuthor || writer == t.Author, lastEditor: writer}
	}
}

// PrivateTo reports whether the reply holds private words of someone other than the publisher.
func (t *Tweet) PrivateTo(publisher UserID) bool {
	return t.privacy.byAuthor && t.Author != publisher || t.privacy.lastEditor != Nobody && t.privacy.lastEditor != publisher
}

// Kept reports whether the reply holds an audience that it kept.
func (t *Tweet) Kept() bool { return t.Permissions[View].Keep }

// Heirs are the replies that inherit a right through the tweet.
func (t *Tweet) Heirs(right Right) (heirs []*Tweet) {
	for _, reply := range t.replies {
		if !reply.Permissions[right].Own {
			heirs = append(append(heirs, reply), reply.Heirs(right)...)
		}
	}
	return heirs
}

// keepPrivateReplies follows the publishing of a tweet, which had this view setting from this setter.
func (w *World) keepPrivateReplies(published *Tweet, was Setting, setter UserID) {
	published.privacy, was.Keep = privacy{}, true
	for _, reply := range published.Heirs(View) {
		if reply.PrivateTo(published.Author) {
			reply.Permissions[View], reply.keptFrom = was, setter
			w.notify(AudienceKept, reply)
		}
	}
}
