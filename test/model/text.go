package model

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// Text is the part of a tweet that editors change. An empty field is one that is not set.
type Text struct {
	Content  string
	Title    string
	Category string
	Location string
	// Given are the hashtags sent beside the content, with or without #.
	Given []string
}

// Patch is an edit. A nil field stays as it is, and an empty one is cleared.
type Patch struct {
	Content  *string
	Title    *string
	Category *string
	Location *string
	Given    *[]string
	// Images are for the author alone to change.
	Images *[]ImageID
}

func (t Text) patched(p Patch) Text {
	return Text{
		Content: or(p.Content, t.Content), Title: or(p.Title, t.Title), Given: or(p.Given, t.Given),
		Category: or(p.Category, t.Category), Location: or(p.Location, t.Location),
	}
}

func or[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

func (t Text) equals(other Text) bool {
	return t.Content == other.Content && t.Title == other.Title && t.Category == other.Category &&
		t.Location == other.Location && slices.Equal(distinctHashtags(t.Given), distinctHashtags(other.Given))
}

// plainHashtag knows only the everyday form. The finer points of finding hashtags have tests of their own.
var plainHashtag = regexp.MustCompile(`(?:^|[^\pL\pM\pN_&])#([\pL\pM\pN_]+)`)

// hashtags are those given, then those in the content.
func (t Text) hashtags() []string {
	typed := slices.Clone(t.Given)
	for _, match := range plainHashtag.FindAllStringSubmatch(t.Content, -1) {
		typed = append(typed, match[1])
	}
	return distinctHashtags(typed)
}

// distinctHashtags gives each once, as first typed, with a leading #.
func distinctHashtags(typed []string) []string {
	var distinct []string
	for _, hashtag := range typed {
		if !hasHashtag(distinct, hashtag) {
			distinct = append(distinct, withSign(hashtag))
		}
	}
	return distinct
}

func hasHashtag(hashtags []string, wanted string) bool {
	return slices.ContainsFunc(hashtags, func(hashtag string) bool { return alike(hashtag, withSign(wanted)) })
}

func withSign(hashtag string) string { return "#" + strings.TrimPrefix(hashtag, "#") }

// alike ignores letter case and character width, but not accents.
func alike(a, b string) bool { return strings.EqualFold(width.Fold.String(a), width.Fold.String(b)) }

func notBlank(text string) Outcome { return unless(strings.TrimSpace(text) != "", BadInput) }
