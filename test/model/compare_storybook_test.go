package model_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pharos-server/pharos/test/model"
)

const (
	// storyFragment is apart from tweetFragment so that the worlds of thousands, which have no footprints, do not pay for it.
	storyFragment = `
	fragment Story on Tweet {
		id createTime version occurAt footprintKind isMilestone isDraft cover { id } images { id } authorAge
		previousFootprint { id } nextFootprint { id }
		reactionCounts { love like fire laugh total } viewerReaction isBowl isAccepted pushCount viewerPushed
		bowls(limit: 3) { nodes { id } hasNextPage }
	}`
	authorFragment = `
	fragment Author on User {
		id birthday showAges matchable card { ...Card }
		storybook(limit: 3) { nodes { id authorAge } hasNextPage } drafts(limit: 3) { nodes { id } hasNextPage }
		bowls(limit: 3) { nodes { id } hasNextPage }
	}` + cardFragment

	storiesQuery = `query($ids: [ID!]!) { tweets(ids: $ids) { ...Story } }` + storyFragment
	authorQuery  = `query($id: ID!) { user(id: $id) { ...Author } }` + authorFragment
)

// storybookCases are what the comparisons of a full run must come across.
var storybookCases = []string{
	"a long storybook", "a long list of drafts", "neighbours of one moment", "a hidden neighbour is passed over",
	"an age", "an age that is hidden", "a footprint from before birth",
	"pushes outrank time", "a long list of RECEIVED bowls", "a long list of GIVEN bowls", "a bowl for a hidden footprint",
	"a card is found", "a card is off", "a pinned footprint is featured", "a pinned footprint is not public",
}

// story is the answer to storyFragment, or null for a tweet that is missing or hidden.
func (o observer) story(id model.TweetID) any {
	tweet := o.world.Visible(o.viewer, id)
	if tweet == nil {
		return nil
	}
	previous, next := o.world.Neighbours(o.viewer, tweet)
	want := object{
		"id": tweet.ID, "createTime": tweet.Time, "version": tweet.Version(), "images": each(tweet.Images, withID),
		"occurAt": nil, "footprintKind": nil, "isMilestone": false, "cover": nil, "isDraft": tweet.Draft,
		"authorAge":         o.world.Age(o.viewer, tweet),
		"previousFootprint": tweetWithID(previous), "nextFootprint": tweetWithID(next),
		"reactionCounts": reactionCounts(tweet), "viewerReaction": orNull(tweet.ReactionOf(o.viewer)),
		"isBowl": tweet.Bowl, "isAccepted": tweet.Accepted() && o.world.Visible(o.viewer, tweet.Parent.ID) != nil,
		"pushCount": tweet.Count(model.Pushed), "viewerPushed": tweet.Has(o.viewer, model.Pushed),
		"bowls": pageOf(o.world.BowlsFor(o.viewer, tweet, model.ByPushes), shortPage, tweetWithID),
	}
	if f := tweet.Footprint; f != nil {
		want["occurAt"], want["footprintKind"] = f.OccurAt, f.Kind
		want["isMilestone"], want["cover"] = f.Milestone, withID(f.Cover)

		_, trulyNext := o.world.Neighbours(tweet.Author, tweet)
		age, trueAge := o.world.Age(o.viewer, tweet), o.world.Age(tweet.Author, tweet)
		o.cover("neighbours of one moment", next != nil && next.Footprint.OccurAt == f.OccurAt)
		o.cover("a hidden neighbour is passed over", next != nil && next != trulyNext)
		o.cover("an age", age != nil)
		o.cover("an age that is hidden", age == nil && trueAge != nil)
		o.cover("a footprint from before birth", trueAge == nil && o.world.Profile(tweet.Author).Birthday != "")
	}
	o.cover("a bowl for a hidden footprint", tweet.Bowl && !o.world.Can(o.viewer, model.View, tweet.Parent))
	return want
}

func reactionCounts(tweet *model.Tweet) object {
	counts, total := object{}, 0
	for _, reaction := range model.Reactions {
		counts[strings.ToLower(string(reaction))] = tweet.Count(reaction)
		total += tweet.Count(reaction)
	}
	counts["total"] = total
	return counts
}

// author is the answer to authorFragment.
func (o observer) author(id model.UserID) any {
	want := object{
		"id": id, "birthday": nil, "showAges": nil, "matchable": nil, "card": nil, "drafts": nil,
		"bowls": pageOf(o.world.BowlsOf(o.viewer, id, model.Received, model.ByPushes), shortPage, tweetWithID),
		"storybook": pageOf(o.world.Storybook(o.viewer, id), shortPage, func(tweet *model.Tweet) any {
			return object{"id": tweet.ID, "authorAge": o.world.Age(o.viewer, tweet)}
		}),
	}
	if profile := o.world.Profile(id); id == o.viewer {
		want["birthday"], want["showAges"], want["matchable"] = orNull(profile.Birthday), !profile.HidesAges, !profile.OptedOut
		want["card"], want["drafts"] = o.card(o.world.Card(id)), pageOf(o.world.Drafts(id), shortPage, tweetWithID)
	}
	return want
}

func (o observer) aboutAuthor(id model.UserID) question {
	return question{query: authorQuery, vars: object{"id": id}, want: o.author(id)}
}

func (o observer) aboutStories(tweets []*model.Tweet) question {
	ids := each(tweets, idOf)
	return question{query: storiesQuery, vars: object{"ids": ids}, want: each(ids, o.story)}
}

func inStorybook(tweet *model.Tweet) bool { return tweet.IsFootprint() || tweet.Bowl }

// aboutTouchedStories asks about the footprints and bowls among the tweets, and about one storybook that they are in.
func (o observer) aboutTouchedStories(c change, tweets []*model.Tweet) (questions []question) {
	author := c.author
	if tweets = where(tweets, func(t *model.Tweet) bool { return inStorybook(t) || c.story && t == c.tweet }); len(tweets) > 0 {
		questions = append(questions, o.aboutStories(tweets))
		if tweet := pick(o.dice, tweets); inStorybook(tweet) {
			author = tweet.Lineage()[0].Author
		}
	}
	if author == model.Nobody || !o.world.HasAccount(author) {
		return questions
	}
	if card := o.world.Card(author); card != nil {
		questions = append(questions, o.aboutCard(card.Slug))
	}
	return append(questions, o.aboutAuthor(author))
}

// compareStorybooks reads the storybooks and cards of the cast, and follows the lists of one to the end.
func (o observer) compareStorybooks() {
	tweets := slices.Concat(sample(o.dice, where(o.made, inStorybook), 40), sample(o.dice, o.world.Tweets, 10))
	o.ask(append(each(o.cast, o.aboutAuthor), o.aboutStories(tweets))...)

	id, latestFirst := pick(o.dice, o.cast), o.chance(50)
	storybook := o.world.Storybook(o.viewer, id)
	o.cover("a long storybook", len(storybook) > 4)
	o.walkField("user", id, inLifeOrder("storybook", latestFirst), turned(storybook, latestFirst))
	if o.viewer != model.Nobody {
		drafts := o.world.Drafts(o.viewer)
		o.cover("a long list of drafts", len(drafts) > 2)
		o.walkField("user", o.viewer, listField{name: "drafts"}, drafts)
	}
	o.compareBowls(id)
	o.compareCards()
}

func (o observer) compareBowls(id model.UserID) {
	role := pick(o.dice, []model.BowlRole{model.Received, model.Given})
	footprint := o.anyAdvised()
	for _, order := range []model.BowlOrder{model.ByPushes, model.ByTime} {
		bowls := o.world.BowlsOf(o.viewer, id, role, order)
		o.cover("a long list of "+string(role)+" bowls", len(bowls) > 2)
		o.cover("pushes outrank time", !slices.IsSortedFunc(bowls, model.NewestFirst))
		o.walkField("user", id, listField{"bowls", "role: " + string(role) + ", order: " + string(order)}, bowls)
		if o.world.Visible(o.viewer, footprint.ID) != nil {
			field := listField{"bowls", "order: " + string(order)}
			o.walkField("tweet", footprint.ID, field, o.world.BowlsFor(o.viewer, footprint, order))
		}
	}
}

// listField is a paged field, with its arguments other than limit and after.
type listField struct{ name, arguments string }

func inLifeOrder(name string, latestFirst bool) listField {
	return listField{name, "latestFirst: " + strconv.FormatBool(latestFirst)}
}

func turned(tweets []*model.Tweet, backwards bool) []*model.Tweet {
	if backwards {
		slices.Reverse(tweets)
	}
	return tweets
}

// walkField follows to the end a list of tweets that belongs to a user, a tweet or a card.
func (o observer) walkField(owner string, key any, field listField, tweets []*model.Tweet) {
	keyName, keyType := "id", "ID"
	if owner == "card" {
		keyName, keyType = "slug", "String"
	}
	query := fmt.Sprintf(`query($key: %s!, $limit: Int!, $after: String) {
		%s(%s: $key) { %s(limit: $limit, after: $after, %s) { nodes { id } %s } } }`,
		keyType, owner, keyName, field.name, field.arguments, pageFields)
	pagedList[*model.Tweet]{
		query: query, vars: object{"key": key}, path: owner + "." + field.name, items: tweets, render: tweetWithID,
	}.walk(o, o.paceFor(len(tweets)))
}
