package model_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

var (
	anyUUID = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	// wording is the part of anyText's content that tells one tweet from another.
	wording = regexp.MustCompile(`text \d+`)

	downloadCases = []string{
		"a download has tweets", "a download has a draft", "a download names a hidden parent",
		"a download names someone else's tweet", "a download leaves out a mark on a hidden tweet",
		"a download has a detached reply", "a download has a kept reply",
	}
)

func (s *stage) compareDownloads() {
	s.record("compare downloads")
	require.Equal(s.t, string(model.Unauthenticated), s.nodes[0].Request(http.MethodGet, "/download", nil).Code())
	for _, owner := range s.cast {
		s.observer(owner, s.anyNode()).compareDownload()
	}
}

func (o observer) compareDownload() {
	response := o.client(o.viewer, o.node).Request(http.MethodGet, "/download", nil)
	require.Empty(o.t, response.Code(), response.Body)

	type post struct{ id, parent, content string }
	var got []post
	for text := range strings.Lines(response.Body) {
		require.True(o.t, gjson.Valid(text), text)
		line := gjson.Parse(text)
		if slices.Contains([]string{"tweet", "footprint", "bowl"}, line.Get("type").Str) {
			got = append(got, post{line.Get("id").Str, line.Get("parentTweetId").Str, line.Get("content").Str})
		}
		o.requireNamesNoKeptList(line)
		o.requireNamesNothingHidden(line)
	}
	own := where(o.world.Tweets, func(tweet *model.Tweet) bool { return tweet.Author == o.viewer })
	want := each(own, func(t *model.Tweet) post { return post{string(t.ID), string(idOf(t.Parent)), t.Latest().Content} })
	require.ElementsMatch(o.t, want, got, "the download of user %d on node %d", o.viewer, o.node)

	var written []string
	for _, tweet := range own {
		for _, revision := range tweet.Revisions {
			written = append(written, wording.FindString(revision.Content))
		}
		o.cover("a download has tweets", true)
		o.cover("a download has a draft", tweet.Draft)
		o.cover("a download has a detached reply", tweet.Detached)
		o.cover("a download names a hidden parent", tweet.Parent != nil && !o.world.Can(o.viewer, model.View, tweet.Parent))
	}
	require.Subset(o.t, written, wording.FindAllString(response.Body, -1), "the texts in the download of user %d", o.viewer)

	o.cover("a download leaves out a mark on a hidden tweet", slices.ContainsFunc(o.world.Tweets, func(t *model.Tweet) bool {
		marked := t.Has(o.viewer, model.Liked) || t.Has(o.viewer, model.Favorited) || t.Has(o.viewer, model.Delivered)
		return marked && !o.world.Can(o.viewer, model.View, t)
	}))
}

// requireNamesNoKeptList holds a kept reply to what its author reads through the API: the list is someone else's.
func (o observer) requireNamesNoKeptList(line gjson.Result) {
	if tweet := o.world.Tweet(model.TweetID(line.Get("id").Str)); tweet != nil && tweet.Kept() {
		o.cover("a download has a kept reply", true)
		require.Equal(o.t, "false", line.Get("permissions.inheritViewPermissions").Raw, line.Raw)
		require.Empty(o.t, line.Get("permissions.viewPermissionsUserIds").Array(), line.Raw)
		require.Empty(o.t, line.Get("permissions.viewPermissionsGroupIds").Array(), line.Raw)
	}
}

// requireNamesNothingHidden looks for the ids of hidden and removed tweets under any key but parentTweetId.
func (o observer) requireNamesNothingHidden(line gjson.Result) {
	for key, value := range line.Map() {
		for _, id := range anyUUID.FindAllString(value.Raw, -1) {
			isTweet := slices.ContainsFunc(o.made, func(tweet *model.Tweet) bool { return string(tweet.ID) == id })
			if isTweet && key != "parentTweetId" {
				tweet := o.world.Visible(o.viewer, model.TweetID(id))
				require.NotNil(o.t, tweet, "user %d downloaded a hidden %s: %s", o.viewer, key, line)
				o.cover("a download names someone else's tweet", tweet.Author != o.viewer)
			}
		}
	}
}
