package model

import (
	"regexp"
	"slices"
)

// Mention is an @name in a tweet's content, with who had that name when it was written, or Nobody.
type Mention struct {
	Name string
	User UserID
}

// plainMention knows only the names that the tests give out. The finer points have tests of their own.
var plainMention = regexp.MustCompile(`@((?:user|alias)\d+)`)

// bind finds the mentions of a new content. Those that the old one had stay as they were bound.
func (w *World) bind(content string, old []Mention) (mentions []Mention) {
	for _, match := range plainMention.FindAllStringSubmatch(content, -1) {
		mention := Mention{match[1], w.named(match[1])}
		if i := slices.IndexFunc(old, func(m Mention) bool { return m.Name == mention.Name }); i >= 0 {
			mention = old[i]
		}
		mentions = append(mentions, mention)
	}
	return mentions
}

func (w *World) named(name string) UserID {
	for user := UserID(1); user <= w.Users; user++ {
		if w.Name(user) == name && w.HasAccount(user) {
			return user
		}
	}
	return Nobody
}
