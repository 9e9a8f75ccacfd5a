package model_test

import "github.com/pharos-server/pharos/test/model"

const (
	userFragment = `
	fragment User on User {
		id followerCount followeeCount viewerFollows viewerBlocks viewerMutes tweetCount
		followers(limit: 3) { nodes { id } hasNextPage } followees(limit: 3) { nodes { id } hasNextPage }
		tweets(limit: 3) { nodes { id } hasNextPage }
	}`

	userQuery = `query($id: ID!) { user(id: $id) { ...User } }` + userFragment
)

// user is the answer to userFragment, or null for a user who does not exist.
func (o observer) user(id model.UserID) any {
	if !o.world.HasAccount(id) {
		return nil
	}
	followers, followees := o.world.Followers(id), o.world.Followees(id)
	tweets := o.world.Timeline(o.viewer, model.Filter{Author: id})
	return object{
		"id": id, "viewerFollows": o.world.Follows(o.viewer, id),
		"viewerBlocks": o.world.Shuns(o.viewer, model.Block, id), "viewerMutes": o.world.Shuns(o.viewer, model.Mute, id),
		"followerCount": len(followers), "followers": pageOf(followers, shortPage, withID),
		"followeeCount": len(followees), "followees": pageOf(followees, shortPage, withID),
		"tweetCount": len(tweets), "tweets": pageOf(tweets, shortPage, tweetWithID),
	}
}

func (o observer) aboutUser(id model.UserID) question {
	return question{query: userQuery, vars: object{"id": id}, want: o.user(id)}
}

// compareUsers reads the profiles of the cast, and follows the lists of one to the end.
func (o observer) compareUsers() {
	o.ask(each(o.cast, o.aboutUser)...)
	id := pick(o.dice, o.cast)
	walkUserList(o, id, "followers", o.world.Followers(id), withID)
	walkUserList(o, id, "followees", o.world.Followees(id), withID)
	walkUserList(o, id, "tweets", o.world.Timeline(o.viewer, model.Filter{Author: id}), tweetWithID)
}

func walkUserList[T any](o observer, id model.UserID, field string, items []T, render func(T) any) {
	query := `query($id: ID!, $limit: Int!, $after: String) {
		user(id: $id) { ` + field + `(limit: $limit, after: $after) { nodes { id } ` + pageFields + ` } } }`
	pagedList[T]{
		query: query, vars: object{"id": id}, path: "user." + field, items: items, render: render,
	}.walk(o, o.paceFor(len(items)))
}
