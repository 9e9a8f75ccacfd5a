package model

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"
)

// Search is the tweets that have every word and quoted phrase, and that the viewer may see and has not muted, newest
// first. It knows only words that stand apart. The finer points of splitting text have tests of their own.
func (w *World) Search(viewer UserID, query string) []*Tweet {
	return w.seenAmong(viewer, where(w.Tweets, func(tweet *Tweet) bool {
		return tweet.Answers(query) && !w.Shuns(viewer, Mute, tweet.Author)
	}))
}

// Answers reports whether the tweet, as it now stands, has every word and quoted phrase of the query.
func (t *Tweet) Answers(query string) bool {
	text := t.Latest()
	fields := append([]string{text.Title, text.Content}, text.Hashtags...)
	for i, part := range strings.Split(query, `"`) {
		phrases := strings.Fields(part)
		if quoted := i%2 == 1; quoted {
			phrases = []string{part}
		}
		for _, phrase := range phrases {
			if !slices.ContainsFunc(fields, func(field string) bool { return strings.Contains(spaced(field), spaced(phrase)) }) {
				return false
			}
		}
	}
	return true
}

// spaced is the folded words of a text, with a space on both sides of each.
func spaced(text string) string {
	words := strings.FieldsFunc(folded(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}

func folded(text string) string { return strings.ToLower(width.Fold.String(text)) }

// Trend is a hashtag, and how many people used it.
type Trend struct {
	Hashtag string
	People  int
}

// Week numbers the weeks, which start on Monday in UTC.
func Week(moment int64) int64 {
	firstMonday := time.Date(1970, time.January, 5, 0, 0, 0, 0, time.UTC).Unix()
	return (moment - firstMonday) / (7 * 24 * 3600)
}

// Trends are the hashtags of the public tweets of a week, the most used first.
func (w *World) Trends(week int64) (trends []Trend) {
	authors := map[string][]UserID{}
	for _, tweet := range where(w.Timeline(Nobody, Filter{}), func(tweet *Tweet) bool { return Week(tweet.Time) == week }) {
		for _, hashtag := range tweet.Latest().Hashtags {
			authors[folded(hashtag)] = union(authors[folded(hashtag)], []UserID{tweet.Author})
		}
	}
	for hashtag, people := range authors {
		trends = append(trends, Trend{hashtag, len(people)})
	}
	slices.SortFunc(trends, func(a, b Trend) int { return cmp.Or(b.People-a.People, cmp.Compare(a.Hashtag, b.Hashtag)) })
	return trends
}
