package tweet

import (
	"cmp"
	"strings"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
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
	ImageIDs []uuid.UUID
}

func draftOf(body access.Body, imageIDs []uuid.UUID) Draft {
	return Draft{
		Content: body.Content, Title: body.Title, Hashtags: body.Hashtags[:body.GivenHashtags],
		Category: (*string)(body.Category), Location: body.Location, ImageIDs: imageIDs,
	}
}

// Clean checks the draft's text and finds its hashtags.
func (d Draft) Clean() (access.Body, error) {
	var body access.Body
	var given []string
	var errs [5]error
	body.Content, errs[0] = text.Body("content", d.Content, MaxContentLength)
	body.Title, errs[1] = text.OptionalLine("title", d.Title, MaxTitleLength)
	body.Location, errs[2] = text.OptionalLine("location", d.Location, MaxLocationLength)
	body.Category, errs[3] = parseCategory(d.Category)
	given, errs[4] = text.CleanHashtags("hashtags", d.Hashtags)
	if err := cmp.Or(errs[:]...); err != nil {
		return body, err
	}
	if err := requireSubstance(body, d.ImageIDs); err != nil {
		return body, err
	}
	hashtags, err := text.Hashtags(given, body.Content)
	if len(hashtags) > 0 {
		body.Hashtags, body.GivenHashtags = hashtags, len(given)
	}
	return body, err
}

// requireSubstance refuses a tweet with neither content nor images.
func requireSubstance(body access.Body, imageIDs []uuid.UUID) error {
	if len(imageIDs) == 0 && strings.TrimSpace(body.Content) == "" {
		return fault.BadInput("content", "content is empty")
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
