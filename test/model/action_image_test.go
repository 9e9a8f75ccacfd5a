package model_test

import (
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

var imageActions = []action{
	{name: "post with images", weight: 4, play: (*stage).playPostImages, refusals: notFound},
	{
		name: "change images", weight: 7, play: (*stage).playChangeImages, refusals: orBadInput,
		cases: []string{
			"images alone make a version", "the same images make no version", "an editor is refused images",
		},
	},
	{name: "set an alt text", weight: 4, play: (*stage).playAlt, refusals: notFoundOrForbidden},
}

// anyImages is some of those present and some new uploads, in any order. Now and then it has one mistake: an image
// that is used up or someone else's, a repeat, or too many.
func (s *stage) anyImages(actor model.UserID, present []model.ImageID) []model.ImageID {
	images := few(s.dice, present, 3)
	if actor == model.Nobody {
		return images
	}
	for range s.IntN(3) {
		images = slices.Insert(images, s.IntN(len(images)+1), s.upload(actor))
	}
	switch {
	case s.chance(6) && len(s.uploads) > 0:
		return append(images, pick(s.dice, s.uploads).id)
	case s.chance(6):
		return append(images, s.upload(pick(s.dice, s.cast)))
	case s.chance(8):
		return slices.Repeat(first(1, images), pick(s.dice, []int{2, model.MaxImages + 1}))
	default:
		return images
	}
}

func (s *stage) playPostImages() change {
	parent := s.anyTweet()
	actor := s.anyActor(s.holdersOf(model.View, parent)...)
	return s.createTweet(actor, model.NewTweet{
		Text: model.Text{Content: maybe(s.dice, 80, "look")}, Parent: maybe(s.dice, 50, parent.ID),
		Permissions: s.anyPermissions(actor), Images: s.anyImages(actor, nil),
	})
}

func (s *stage) playChangeImages() change {
	tweet := s.anyTweet()
	if s.chance(50) {
		tweet = pick(s.dice, append(where(s.world.Tweets, hasImages), tweet))
	} else if s.chance(30) {
		tweet = pick(s.dice, append(where(s.world.Tweets, s.hasEditors), tweet))
	}
	editors := s.holdersOf(model.Edit, tweet)
	actor, before, images := s.anyActor(editors...), tweet.Version(), orEmpty(tweet.Images)
	if s.chance(85) {
		images = s.anyImages(actor, tweet.Images)
	}
	c := s.editTweet(actor, tweet, model.Patch{Images: &images}, model.AnyVersion)
	s.cover("images alone make a version", tweet.Version() > before)
	s.cover("the same images make no version", c.ok() && len(images) > 0 && tweet.Version() == before)
	s.cover("an editor is refused images", c.outcome == model.Forbidden && slices.Contains(editors, actor))
	return c
}

func (s *stage) playAlt() change {
	tweet := pick(s.dice, where(s.world.Tweets, hasImages))
	if tweet == nil {
		return s.playPostImages()
	}
	return s.setAlt(s.anyActor(tweet.Author), tweet)
}

// setAlt gives one of the tweet's images a new alt text.
func (s *stage) setAlt(actor model.UserID, tweet *model.Tweet) change {
	const mutation = `mutation Alt($id: ID!, $alt: String) { setImageAlt(id: $id, alt: $alt) { id alt } }`
	image, alt := pick(s.dice, tweet.Images), fmt.Sprint("alt ", s.Uint32())
	c := s.mutateTweet(actor, tweet, mutation, object{"id": image, "alt": alt}, s.world.SetAlt(actor, tweet.ID, image, alt))
	return s.returns(c, func() any { return s.observer(actor, c.node).image(image) })
}

func hasImages(tweet *model.Tweet) bool { return len(tweet.Images) > 0 }

func (s *stage) hasEditors(tweet *model.Tweet) bool { return len(s.holdersOf(model.Edit, tweet)) > 1 }
