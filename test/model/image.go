package model

import (
	"cmp"
	"slices"
	"strings"
)

// ImageID is a UUID.
type ImageID string

// MaxImages is the most that a tweet has.
const MaxImages = 9

// StoreUpload adds an image that is not yet in use.
func (w *World) StoreUpload(uploader UserID, id ImageID) { w.unused[id] = uploader }

// Alt is an image's alt text.
func (w *World) Alt(image ImageID) string { return w.alts[image] }

// SetAlt lets the author describe one of a tweet's images. That takes what an edit takes, and makes no version.
func (w *World) SetAlt(caller UserID, id TweetID, image ImageID, alt string) Outcome {
	if outcome := w.mayManage(caller, id); outcome != OK {
		return outcome
	}
	tweet := w.Tweet(id)
	if !w.Can(caller, Edit, tweet) {
		return Forbidden
	}
	w.alts[image], tweet.privacy.byAuthor = alt, tweet.privacy.byAuthor || !tweet.Public()
	return OK
}

// Shows reports whether a tweet that the viewer may see has this image.
func (w *World) Shows(viewer UserID, id TweetID, image ImageID) bool {
	tweet := w.Tweet(id)
	return tweet != nil && slices.Contains(tweet.Pictures(), image) && w.Can(viewer, View, tweet)
}

// Pictures are a tweet's images, and then its cover if that is not among them.
func (t *Tweet) Pictures() []ImageID {
	if !t.IsFootprint() || t.Footprint.Cover == "" || slices.Contains(t.Images, t.Footprint.Cover) {
		return t.Images
	}
	return append(slices.Clone(t.Images), t.Footprint.Cover)
}

// mayAttach allows, once each, the images that a tweet has and the caller's unused uploads.
func (w *World) mayAttach(caller UserID, wanted, present []ImageID) Outcome {
	outcome := unless(len(wanted) <= MaxImages, BadInput)
	for i, id := range wanted {
		outcome = cmp.Or(outcome,
			unless(w.unused[id] == caller || slices.Contains(present, id), NotFound),
			unless(!slices.Contains(wanted[:i], id), BadInput))
	}
	return outcome
}

// attach uses the images up, so that one that is later left out is gone for good.
func (w *World) attach(tweet *Tweet, images []ImageID) {
	tweet.Images = images
	for _, id := range images {
		delete(w.unused, id)
	}
}

// hasSubstance refuses a tweet with neither content nor images.
func hasSubstance(text Text, images []ImageID) Outcome {
	return unless(len(images) > 0 || strings.TrimSpace(text.Content) != "", BadInput)
}
