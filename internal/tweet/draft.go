package tweet

import (
	"cmp"
	"strings"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/text"
)

// The most characters in each part of a tweet.
const (
	MaxContentLength  = 20_000
	MaxTitleLength    = 255
	MaxLocationLength = 255
)

var categories = []access.Category{"Sport", "Finance", "Tech", "News"}

// Draft is a tweet's text and images as a person gives it.
type Draft struct {
	Content  string
	Title    *string
	Hashtags []string
	Category *string
	Location *string
	Images   media.Set
	// Footprint is nil for any other tweet.
	Footprint *access.Footprint
}

func draftOf(record *access.Row, images media.Set) Draft {
	draft := Draft{
		Content: record.Content, Title: record.Title, Hashtags: record.Hashtags[:record.GivenHashtags],
		Category: (*string)(record.Category), Location: record.Location, Images: images,
	}
	if record.Footprint != nil {
		draft.Footprint = new(*record.Footprint)
	}
	return draft
}

// Clean checks the draft and finds its hashtags. It may be empty: see RequireSubstance.
func (d Draft) Clean() (access.Body, error) {
	var body access.Body
	var given []string
	var errs [6]error
	body.Content, errs[0] = text.Body("content", d.Content, MaxContentLength)
	body.Title, errs[1] = text.OptionalLine("title", d.Title, MaxTitleLength)
	body.Location, errs[2] = text.OptionalLine("location", d.Location, MaxLocationLength)
	body.Category, errs[3] = parseCategory(d.Category)
	given, errs[4] = text.CleanHashtags("hashtags", d.Hashtags)
	errs[5] = checkFootprint(d.Footprint)
	if err := cmp.Or(errs[:]...); err != nil {
		return body, err
	}
	hashtags, err := text.Hashtags(given, body.Content)
	if len(hashtags) > 0 {
		body.Hashtags, body.GivenHashtags = hashtags, len(given)
	}
	return body, err
}

// RequireSubstance refuses to publish a tweet with neither content nor images. For a footprint a title will do.
func RequireSubstance(record *access.Row, images media.Set) error {
	switch {
	case record.IsDraft, !images.IsEmpty(), strings.TrimSpace(record.Content) != "":
		return nil
	case record.Footprint == nil:
		return fault.BadInput("content", "content is empty")
	case record.Title == nil:
		return fault.BadInput("content", "a published footprint needs a title, content or an image")
	}
	return nil
}

func parseCategory(typed *string) (*access.Category, error) {
	if typed == nil || strings.TrimSpace(*typed) == "" {
		return nil, nil
	}
	for _, category := range categories {
		if strings.EqualFold(strings.TrimSpace(*typed), string(category)) {
			return &category, nil
		}
	}
	return nil, fault.BadInput("category", "category must be one of %v", categories)
}
