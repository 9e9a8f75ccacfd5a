package model

import "strings"

// Words is what a footprint says that can be matched on. It is empty for one that has only pictures.
func (t *Tweet) Words() string {
	text := t.Latest()
	return strings.TrimSpace(strings.Join(append([]string{text.Title, text.Content}, text.Hashtags...), "\n"))
}

// Story is the footprints by which a user may be matched, in life order: public, published, past and with words.
func (w *World) Story(user UserID, now int64) []*Tweet {
	return where(w.Storybook(Nobody, user), func(tweet *Tweet) bool {
		return tweet.Footprint.OccurAt <= now && tweet.Words() != ""
	})
}

// Candidates are all who may be offered to the asker as role models, by id. Their ranking is the server's to choose.
func (w *World) Candidates(asker UserID, now int64) (candidates []UserID) {
	for user := UserID(1); user <= w.Users; user++ {
		if user != asker && !w.Profile(user).OptedOut && len(w.Story(user, now)) >= 2 {
			candidates = append(candidates, user)
		}
	}
	return candidates
}
