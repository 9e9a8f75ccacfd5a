package model_test

import (
	"net/http"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/test/model"
)

const (
	imageURLsQuery = `query($id: ID!) { tweet(id: $id) { images { url thumbnailUrl } cover { url thumbnailUrl } } }`
	// keptURLs bounds the work of each step.
	keptURLs = 400
)

var imageCases = []string{
	"a plain URL stops working", "a plain URL works again",
	"a viewer's URL stops working", "a viewer's URL works again",
}

// upload is an image, with the bytes that its uploader got from each URL field.
type upload struct {
	id    model.ImageID
	bytes map[string]string
}

var urlFields = []string{"url", "thumbnailUrl"}

// upload stores a picture of a size that no other has, so that its bytes are its own.
func (s *stage) upload(uploader model.UserID) model.ImageID {
	client, count := s.client(uploader, s.anyNode()), len(s.uploads)
	image := client.Upload(apptest.PNG(s.t, 1+count%32, 1+count/32), "")
	made := upload{id: model.ImageID(image.Get("id").String()), bytes: map[string]string{}}
	for _, field := range urlFields {
		response := client.Fetch(image.Get(field).String())
		require.Equal(s.t, http.StatusOK, response.Status)
		made.bytes[field] = response.Body
	}
	s.uploads = append(s.uploads, made)
	s.world.StoreUpload(uploader, made.id)
	return made.id
}

// imageURL must give the bytes exactly while its holder may see them. The holder of a plain URL is Nobody.
type imageURL struct {
	url, bytes string
	holder     model.UserID
	tweet      model.TweetID
	image      model.ImageID
	// works is what the model said when the URL was last fetched.
	works bool
}

// keepURL notes a URL of one of a tweet's pictures, and for a restricted tweet the plain URL that can be cut from it.
func (o observer) keepURL(tweet *model.Tweet) {
	index, field := o.IntN(len(tweet.Pictures())), pick(o.dice, urlFields)
	got := o.client(o.viewer, o.node).Do(imageURLsQuery, object{"id": tweet.ID})
	images := got.Get("tweet.images").Array()
	require.Len(o.t, images, len(tweet.Images))
	images = append(images, got.Get("tweet.cover"))
	own := imageURL{
		url: images[index].Get(field).String(), holder: o.viewer, tweet: tweet.ID, image: tweet.Pictures()[index],
	}
	own.bytes = o.uploads[slices.IndexFunc(o.uploads, func(u upload) bool { return u.id == own.image })].bytes[field]

	plain := own
	plain.holder = model.Nobody
	plain.url, _, _ = strings.Cut(own.url, "?")
	kept := []*imageURL{&plain, &own}
	if o.world.Can(model.Nobody, model.View, tweet) {
		require.Equal(o.t, plain.url, own.url, "the URL of a public tweet's image")
		kept = kept[:1]
	}
	for _, u := range kept {
		o.fetch(u, o.nodeAfter(o.node))
	}
	o.imageURLs = last(keptURLs, append(o.imageURLs, kept...))
}

// compareImages fetches, on the other node, each URL whose answer a change must have turned. Then it keeps new ones.
func (s *stage) compareImages(c change) {
	for _, u := range s.imageURLs {
		if u.works != s.world.Shows(u.holder, u.tweet, u.image) {
			s.fetch(u, s.nodeAfter(c.node))
			kind := map[bool]string{true: "a plain URL", false: "a viewer's URL"}[u.holder == model.Nobody]
			s.cover(kind+" stops working", !u.works)
			s.cover(kind+" works again", u.works)
		}
	}
	if tweet := s.world.Tweet(idOf(c.tweet)); tweet != nil && hasPictures(tweet) {
		for _, viewer := range sample(s.dice, s.holdersOf(model.View, tweet), 2) {
			s.observer(viewer, s.anyNode()).keepURL(tweet)
		}
	}
}

// compareKeptURLs fetches them all, since those that no change has turned must not have turned either.
func (s *stage) compareKeptURLs() {
	for _, u := range s.imageURLs {
		s.fetch(u, s.anyNode())
	}
}

func (s *stage) fetch(u *imageURL, node int) {
	s.t.Helper()
	u.works = s.world.Shows(u.holder, u.tweet, u.image)
	response := s.nodes[node].Fetch(u.url)
	about := []any{"node %d, for user %d and tweet %s: %s", node, u.holder, u.tweet, u.url}
	if u.works {
		require.Equal(s.t, http.StatusOK, response.Status, about...)
		require.Equal(s.t, u.bytes, response.Body, about...)
	} else {
		require.Equal(s.t, http.StatusNotFound, response.Status, about...)
	}
}
