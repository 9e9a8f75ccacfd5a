package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

const (
	shortPage = 3

	tweetFragment = `
	fragment Tweet on Tweet {
		id authorId author { id } createTime content title hashtags category location version lastEditor { id }
		parentTweetId parent { id } replyCount replies(limit: 3) { nodes { id } hasNextPage } viewerCanEdit
		likeCount favoriteCount viewCount viewerLiked viewerFavorited images { id alt }
		viewerCanReply isRemoved isHidden conversationIsClosed viewerBeganConversation viewerMutesConversation
		audience audienceDetails {
			setBy { id } isKept viewerGroups { id } list { users(limit: 3) { id } userCount groups { id } groupCount }
		}
		revisions(limit: 3) { nodes { version content hashtags editor { id } } hasNextPage }
		permissions {
			inheritViewPermissions viewPermissionsUserIds viewPermissionsGroupIds viewGroups { id } keepAudience showViewList
			inheritEditPermissions editPermissionsUserIds editPermissionsGroupIds editGroups { id }
		}
	}`

	tweetQuery   = `query($id: ID!) { tweet(id: $id) { ...Tweet } }` + tweetFragment
	tweetsQuery  = `query($ids: [ID!]!) { tweets(ids: $ids) { ...Tweet } }` + tweetFragment
	repliesQuery = `query($id: ID!, $limit: Int!, $after: String) {
		tweet(id: $id) { replies(limit: $limit, after: $after) { nodes { id } ` + pageFields + ` } } }`
)

// tweet is the answer to tweetFragment, or null for a tweet that is missing or hidden.
func (o observer) tweet(id model.TweetID) any {
	tweet := o.world.Visible(o.viewer, id)
	if tweet == nil {
		return nil
	}
	text, replies := tweet.Latest(), o.world.Replies(o.viewer, tweet)
	want := object{
		"id": tweet.ID, "authorId": shownAuthor(tweet), "author": object{"id": shownAuthor(tweet)}, "createTime": tweet.Time,
		"content": text.Content, "title": orNull(text.Title), "hashtags": orEmpty(text.Hashtags),
		"category": orNull(text.Category), "location": orNull(text.Location), "version": tweet.Version(),
		"parentTweetId": orNull(idOf(tweet.Parent)),
		"parent":        tweetWithID(o.world.Visible(o.viewer, idOf(tweet.Parent))),
		"replyCount":    len(replies), "replies": pageOf(replies, shortPage, tweetWithID),
		"viewerCanEdit": o.world.Can(o.viewer, model.Edit, tweet),
		"likeCount":     tweet.Count(model.Liked), "viewerLiked": tweet.Has(o.viewer, model.Liked),
		"favoriteCount": tweet.Count(model.Favorited), "viewerFavorited": tweet.Has(o.viewer, model.Favorited),
		"viewCount": tweet.Count(model.Clicked), "images": each(tweet.Images, o.image),
		"viewerCanReply": o.world.CanReply(o.viewer, tweet), "isRemoved": tweet.Placeholder, "isHidden": tweet.Hidden,
		"conversationIsClosed": tweet.IsClosed(), "viewerMutesConversation": tweet.IsMutedBy(o.viewer),
		"viewerBeganConversation": o.viewer != model.Nobody && tweet.Starter() == o.viewer,
		"audience":                o.audience(tweet), "audienceDetails": o.audienceDetails(tweet),
		"lastEditor": nil, "revisions": nil, "permissions": nil,
	}
	if tweet.Version() > 1 {
		want["lastEditor"] = withID(text.Editor)
	}
	if tweet.Author == o.viewer {
		want["revisions"], want["permissions"] = revisionsOf(tweet), o.permissions(tweet.Settings())
	}
	o.coverStates(tweet)
	return want
}

// shownAuthor is user 0 for a placeholder.
func shownAuthor(tweet *model.Tweet) model.UserID {
	if tweet.Placeholder {
		return model.Nobody
	}
	return tweet.Author
}

func (o observer) image(id model.ImageID) any {
	return object{"id": id, "alt": orNull(o.world.Alt(id))}
}

func tweetWithID(tweet *model.Tweet) any { return withID(idOf(tweet)) }

func revisionsOf(tweet *model.Tweet) object {
	var revisions []any
	for i, revision := range slices.Backward(tweet.Revisions) {
		revisions = append(revisions, object{
			"version": i + 1, "content": revision.Content, "hashtags": orEmpty(revision.Hashtags),
			"editor": withID(revision.Editor),
		})
	}
	return pageOf(revisions, shortPage, func(revision any) any { return revision })
}

func (o observer) permissions(stored model.Permissions) object {
	for right := range stored {
		stored[right].Groups = o.world.Undeleted(stored[right].Groups)
	}
	want := permissionsInput(stored)
	want["viewGroups"] = each(o.world.Listed(o.viewer, stored[model.View].Groups), withID)
	want["editGroups"] = each(o.world.Listed(o.viewer, stored[model.Edit].Groups), withID)
	return want
}

func (o observer) aboutTweet(tweet *model.Tweet) question {
	return question{query: tweetQuery, vars: object{"id": tweet.ID}, want: o.tweet(tweet.ID)}
}

func (o observer) aboutTweets(tweets []*model.Tweet) (questions []question) {
	for ids := range slices.Chunk(each(tweets, idOf), 100) {
		questions = append(questions, question{query: tweetsQuery, vars: object{"ids": ids}, want: each(ids, o.tweet)})
	}
	return questions
}

// compareTweets reads the tweets together and some alone, and follows some long lists of replies to the end.
func (o observer) compareTweets(tweets []*model.Tweet) {
	o.ask(append(o.aboutTweets(tweets), each(sample(o.dice, tweets, 10), o.aboutTweet)...)...)
	o.compareMentions(tweets)

	muchAnswered := where(tweets, func(tweet *model.Tweet) bool {
		return o.world.Visible(o.viewer, tweet.ID) != nil && len(o.world.Replies(o.viewer, tweet)) > shortPage
	})
	for _, tweet := range sample(o.dice, muchAnswered, 3) {
		replies := o.world.Replies(o.viewer, tweet)
		pagedList[*model.Tweet]{
			query: repliesQuery, vars: object{"id": tweet.ID}, path: "tweet.replies",
			items: replies, render: tweetWithID,
		}.walk(o, o.paceFor(len(replies)))
	}
}
