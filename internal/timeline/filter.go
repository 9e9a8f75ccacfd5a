package timeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/text"
)

// Filter narrows a timeline to the tweets that meet every condition set. A zero field sets none.
type Filter struct {
	AuthorID int64
	ParentID *uuid.UUID
	Hashtag  string
	Category access.Category
	Location string
}

// normalised has the hashtag and location in the form in which they are compared.
func (f Filter) normalised() Filter {
	if f.Hashtag = text.HashtagKey(f.Hashtag); f.Hashtag != "" {
		f.Hashtag = "#" + f.Hashtag
	}
	f.Location = text.Key(f.Location)
	return f
}

// scope ties a cursor to the filter.
func (f Filter) scope() string {
	if f == (Filter{}) {
		return "timeline"
	}
	return fmt.Sprintf("timeline %d %v %q %q %q", f.AuthorID, f.ParentID, f.Hashtag, f.Category, f.Location)
}

// lists are those of every condition but the parent, whose list has to be looked up.
func (f Filter) lists() []list {
	var lists []list
	if f.AuthorID != 0 {
		lists = append(lists, authorKind.of(f.AuthorID))
	}
	if f.Hashtag != "" {
		lists = append(lists, hashtagList(f.Hashtag))
	}
	if f.Category != "" {
		lists = append(lists, categoryList(f.Category))
	}
	if f.Location != "" {
		lists = append(lists, locationList(f.Location))
	}
	return lists
}

// Muted is the sorted set of authors to leave out: those whom the viewer mutes, unless they ask for one person's tweets
// or for the replies to one.
func (f Filter) Muted(ctx context.Context, door *access.Door, viewer *access.Viewer) ([]int64, error) {
	if f.AuthorID != 0 || f.ParentID != nil {
		return nil, nil
	}
	shuns, err := door.ShunsOf(ctx, viewer)
	return shuns.Mutes, err
}

// Matcher gives the test of whether a tweet meets the filter.
func (f Filter) Matcher() func(*access.Tweet) bool { return f.normalised().matches }

// matches is the test that counts: the lists only propose.
func (f Filter) matches(tweet *access.Tweet) bool {
	isHashtag := func(hashtag string) bool { return text.HashtagKey(hashtag) == f.Hashtag[1:] }
	return !tweet.IsDraft && (f.AuthorID == 0 || tweet.AuthorID == f.AuthorID && !tweet.IsRemoved()) &&
		(f.ParentID == nil || tweet.ParentTweetID != nil && *tweet.ParentTweetID == *f.ParentID) &&
		(f.Category == "" || tweet.Category != nil && *tweet.Category == f.Category) &&
		(f.Location == "" || tweet.Location != nil && text.Key(*tweet.Location) == f.Location) &&
		(f.Hashtag == "" || slices.ContainsFunc(tweet.Hashtags, isHashtag))
}
