package leak

import (
	"cmp"

	"github.com/pharos-server/pharos/internal/apptest"
)

// imageName stands for an image's id, which each site chooses for itself.
type imageName string

const (
	secretImage  imageName = "the image of secretRoot"
	secretUpload imageName = "the author's unused upload"
	draftImage   imageName = "the image of listedDraft"
	draftCover   imageName = "the cover of listedDraft"
	sharedImage  imageName = "the image of sharedTweet"
	publicImage  imageName = "the image of authorsNews"
	ownUpload    imageName = "the outsider's unused upload"
	noImage      imageName = "an image that no site has"

	unknownImageID = idPrefix + "000000000098"
)

// file stands for the bytes of a picture.
type file struct{}

var someFile file

// illustrate adds the images that the outsider may see.
func (s *site) illustrate() {
	s.t.Helper()
	s.attach(sharedTweet, s.upload(author, sharedImage, "Shared"))
	s.attach(authorsNews, s.upload(author, publicImage, "Public"))
	s.upload(outsider, ownUpload, "Own")
}

func (s *site) upload(userID int64, name imageName, alt string) (id string) {
	s.t.Helper()
	s.images[name] = s.As(userID).Upload(apptest.PNG(s.t, 4, 3), alt).Get("id").String()
	return s.images[name]
}

func (s *site) attach(tweetID, imageID string) {
	s.t.Helper()
	s.As(author).Do(`mutation($id: ID!, $image: ID!) { updateTweet(id: $id, input: {imageIds: [$image]}) { id } }`,
		object{"id": tweetID, "image": imageID})
}

// resolve copies a value, with what each stand-in means on this site. An image that it lacks is an unknown one.
func (s *site) resolve(value any) any {
	switch value := value.(type) {
	case file:
		return apptest.PNG(s.t, 4, 3)
	case imageName:
		return cmp.Or(s.images[value], unknownImageID)
	case notificationName:
		return cmp.Or(s.notifications[value], "unknown")
	case []any:
		resolved := make([]any, len(value))
		for i, item := range value {
			resolved[i] = s.resolve(item)
		}
		return resolved
	case object:
		resolved := object{}
		for name, item := range value {
			resolved[name] = s.resolve(item)
		}
		return resolved
	default:
		return value
	}
}
