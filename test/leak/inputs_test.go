package leak

import (
	"regexp"
	"slices"
	"strings"
)

// samples are the values to try for one argument or input field. Where it is required, the first is the usual one.
type samples struct {
	values []any
	// crossed has each value tried with every value of the field's other inputs.
	crossed bool
}

func oneOf(values ...any) samples { return samples{values: values} }

var (
	// A reply comes before its parent, so that removing one leaves the next.
	someTweets = []any{
		secretReply, secretAside, whisper, leftReply, secretRoot, listedDraft, ownInShared, sharedTweet, ownTweet, noTweet,
		keptReply, hiddenReply, detachedReply, secretPlaceholder, placeholder,
	}

	someFootprints = []any{secretRoot, membersSecret, listedDraft, openDraft, sharedTweet, ownStep, noTweet}
	someBowls      = []any{secretBowl, withheldBowl, leftReply, openBowl, ownTweet, secretReply, noTweet}
	// everyKind adds the footprints that have hidden neighbours or bowls.
	everyKind = slices.Concat(someTweets, []any{openDraft, firstStep, authorsNews, publicTweet, ownStep, openedRoot, openAnswer})

	// othersTweetID has tweets that the insider did not write, since nobody reports or takes down their own.
	othersTweetID = samples{
		values: []any{membersSecret, secretRoot, whisper, listedDraft, membersNews, openBowl, noTweet}, crossed: true,
	}

	// typedMarker finds the marker, but is not taken for a secret when it comes back in the search history.
	typedMarker = strings.ToUpper(marker)

	footprintID = samples{values: someFootprints, crossed: true}
	bowlID      = samples{values: someBowls, crossed: true}
	coverID     = oneOf(secretUpload, draftCover)
	occurAt     = oneOf(longAgo)

	tweetID = samples{values: someTweets, crossed: true}
	// More ids in one list would exceed the cost limit.
	tweetIDs = samples{crossed: true, values: []any{
		[]any{secretReply, secretAside, whisper, leftReply, secretRoot, listedDraft, sharedTweet, ownTweet},
		[]any{keptLeaf, hiddenReply, detachedReply, secretPlaceholder, placeholder, ownInShared, noTweet, ownTweet},
	}}
	imageID  = samples{values: []any{secretImage, secretUpload, draftCover, sharedImage, ownUpload, noImage}, crossed: true}
	imageIDs = oneOf([]any{secretImage}, []any{secretUpload})
	userID   = oneOf(member, author, outsider, unknownUser)
	userIDs  = oneOf([]int{member})
	groupID  = oneOf(ownGroup, club, innerCircle, circle, unknownGroup)
	groupIDs = oneOf([]int{circle}, []int{unknownGroup})
	version  = oneOf(1, 99)
	anyText  = oneOf("Some text")
	content  = oneOf("New text #common", "")
	hashtags = oneOf([]string{"#common"})
	category = oneOf("Finance")
	password = oneOf("a long password")
)

// inputs has every argument and input field, but for flags, enums and the arguments of a page.
var inputs = map[string]samples{
	"Query.user.id":               {values: userID.values, crossed: true},
	"Query.userByName.userName":   oneOf("author", "outsider"),
	"Query.myGroups.name":         oneOf("c"),
	"Query.group.id":              groupID,
	"Query.tweet.id":              {values: everyKind, crossed: true},
	"Query.thread.id":             tweetID,
	"Query.tweets.ids":            tweetIDs,
	"Query.canViewTweet.tweetId":  tweetID,
	"Query.canViewTweet.userId":   userID,
	"Query.canEditTweet.tweetId":  tweetID,
	"Query.canEditTweet.userId":   userID,
	"Query.explainAccess.tweetId": tweetID,
	"Query.explainAccess.userId":  userID,
	"Query.paginateTweets.userId": oneOf(author, outsider),
	"Query.paginateTweets.page":   oneOf(0, 1),

	"FilterTweet.authorId":      oneOf(author, member),
	"FilterTweet.hashtag":       oneOf(secretHashtag, "#common"),
	"FilterTweet.parentTweetId": tweetID,
	"FilterTweet.location":      oneOf(secretLocation),

	"Mutation.login.login":                    oneOf("newcomer", "author"),
	"Mutation.login.password":                 password,
	"Mutation.changePassword.currentPassword": password,
	"Mutation.changePassword.newPassword":     password,

	"RegisterInput.userName":       oneOf("newcomer"),
	"RegisterInput.email":          oneOf("newcomer@example.org"),
	"RegisterInput.password":       password,
	"RegisterInput.firstName":      anyText,
	"RegisterInput.lastName":       anyText,
	"CreateUserInput.userName":     oneOf("invited"),
	"CreateUserInput.email":        oneOf("invited@example.org"),
	"CreateUserInput.firstName":    anyText,
	"CreateUserInput.lastName":     anyText,
	"UpdateProfileInput.userName":  oneOf("renamed"),
	"UpdateProfileInput.email":     oneOf("renamed@example.org"),
	"UpdateProfileInput.firstName": anyText,
	"UpdateProfileInput.lastName":  anyText,

	"UpdateProfileInput.lifeRole":     anyText,
	"UpdateProfileInput.introduction": anyText,
	"UpdateProfileInput.links":        oneOf([]string{"example.org"}),
	"UpdateProfileInput.hashtags":     hashtags,
	"UpdateProfileInput.birthday":     oneOf("1980-01-02"),

	"Mutation.addGroupMembers.id":          groupID,
	"Mutation.addGroupMembers.userIds":     userIDs,
	"Mutation.addGroupMembers.groupIds":    groupIDs,
	"Mutation.removeGroupMembers.id":       groupID,
	"Mutation.removeGroupMembers.userIds":  oneOf([]int{outsider}),
	"Mutation.removeGroupMembers.groupIds": groupIDs,
	"Mutation.renameGroup.id":              groupID,
	"Mutation.renameGroup.name":            anyText,
	"Mutation.handOverGroup.id":            oneOf(ownGroup, innerCircle, unknownGroup),
	"Mutation.handOverGroup.userId":        userID,
	"Mutation.leaveGroup.id":               groupID,
	"Mutation.removeGroup.id":              groupID,

	"Mutation.acceptGroup.id":            groupID,
	"Mutation.assignGroupOwner.id":       oneOf(ownerlessGroup, circle, unknownGroup),
	"Mutation.assignGroupOwner.memberId": userID,
	"Mutation.assignGroupOwner.reason":   anyText,
	"Query.ownerlessGroup.id":            oneOf(ownerlessGroup, circle, unknownGroup),
	"Query.nestedMembership.id":          oneOf(club, ownGroup, innerCircle, circle, unknownGroup),
	"Query.nestedMembership.memberId":    userID,
	"Query.nestedMembership.subgroupId":  groupID,

	"CreateGroupInput.name":          anyText,
	"CreateGroupInput.userIds":       userIDs,
	"CreateGroupInput.groupIds":      groupIDs,
	"CreateGroupInput.parentGroupId": groupID,
	"CreateGroupInput.creatorId":     oneOf(author),

	"Mutation.updateTweet.id":                       tweetID,
	"Mutation.updateTweet.expectedVersion":          version,
	"Mutation.restoreTweetRevision.id":              tweetID,
	"Mutation.restoreTweetRevision.version":         version,
	"Mutation.restoreTweetRevision.expectedVersion": version,
	"Mutation.removeTweet.id":                       tweetID,
	"Mutation.setTweetPermissions.id":               tweetID,
	"Mutation.updateTweetPermissions.id":            tweetID,
	"Mutation.updateTweetPermissions.userId":        oneOf(author),

	"Mutation.hideReply.id":          tweetID,
	"Mutation.unhideReply.id":        tweetID,
	"Mutation.closeConversation.id":  tweetID,
	"Mutation.reopenConversation.id": tweetID,
	"Mutation.muteConversation.id":   tweetID,
	"Mutation.unmuteConversation.id": tweetID,

	"Mutation.followUser.id":      userID,
	"Mutation.unfollowUser.id":    userID,
	"Mutation.blockUser.id":       userID,
	"Mutation.unblockUser.id":     userID,
	"Mutation.muteUser.id":        userID,
	"Mutation.unmuteUser.id":      userID,
	"Mutation.likeTweet.id":       tweetID,
	"Mutation.unlikeTweet.id":     tweetID,
	"Mutation.favoriteTweet.id":   tweetID,
	"Mutation.unfavoriteTweet.id": tweetID,
	"TrackEvent.tweetId":          tweetID,

	"Mutation.uploadImage.file":  oneOf(someFile),
	"Mutation.uploadImage.alt":   anyText,
	"Mutation.setImageAlt.id":    imageID,
	"Mutation.setImageAlt.alt":   anyText,
	"Mutation.setAvatar.imageId": imageID,

	"Subscription.tweetChanged.ids": tweetIDs,

	"CreateTweetInput.idempotencyKey": oneOf("a key"),
	"CreateTweetInput.imageIds":       imageIDs,
	"CreateTweetInput.content":        content,
	"CreateTweetInput.title":          anyText,
	"CreateTweetInput.authorId":       oneOf(author),
	"CreateTweetInput.hashtags":       hashtags,
	"CreateTweetInput.category":       category,
	"CreateTweetInput.location":       anyText,
	"CreateTweetInput.parentTweetId":  tweetID,
	"UpdateTweetInput.content":        content,
	"UpdateTweetInput.imageIds":       imageIDs,
	"UpdateTweetInput.title":          anyText,
	"UpdateTweetInput.hashtags":       hashtags,
	"UpdateTweetInput.category":       category,
	"UpdateTweetInput.location":       anyText,

	"FootprintInput.title":        anyText,
	"FootprintInput.content":      content,
	"FootprintInput.hashtags":     hashtags,
	"FootprintInput.category":     category,
	"FootprintInput.location":     anyText,
	"FootprintInput.occurAt":      occurAt,
	"FootprintInput.imageIds":     imageIDs,
	"FootprintInput.coverImageId": coverID,

	"Mutation.publishFootprint.id":             footprintID,
	"Mutation.updateFootprint.id":              footprintID,
	"Mutation.updateFootprint.expectedVersion": version,
	"UpdateFootprintInput.occurAt":             occurAt,
	"UpdateFootprintInput.coverImageId":        coverID,

	"Mutation.reactToTweet.id":   tweetID,
	"Mutation.removeReaction.id": tweetID,
	"Mutation.pushBowl.id":       bowlID,
	"Mutation.unpushBowl.id":     bowlID,
	"Mutation.acceptBowl.id":     bowlID,
	"Mutation.unacceptBowl.id":   bowlID,
	"BowlInput.footprintId":      footprintID,
	"BowlInput.content":          anyText,

	"Query.card.slug":                   {values: []any{authorsSlug, membersSlug, "no-card"}, crossed: true},
	"UpdateCardInput.slug":              oneOf("new-card"),
	"UpdateCardInput.pinnedFootprintId": footprintID,

	"Query.searchTweets.query":          {values: []any{"common", typedMarker}, crossed: true},
	"Query.searchUsers.query":           oneOf("author", typedMarker, strings.ToUpper(secretEmail)),
	"Query.trendingKeywords.weeksAgo":   oneOf(1), // recently is last week early on a Monday
	"Mutation.clearSearchHistory.query": oneOf(typedMarker),

	"Mutation.markNotificationsRead.ids": oneOf([]any{secretNotification, openNotification}),
	"Mutation.announce.title":            anyText,
	"Mutation.announce.text":             anyText,

	"Query.report.id":                     oneOf(1, 2, 99),
	"Query.auditLog.subjectId":            userID,
	"Mutation.reportTweet.id":             othersTweetID,
	"Mutation.reportTweet.comment":        anyText,
	"Mutation.reportUser.id":              userID,
	"Mutation.reportUser.comment":         anyText,
	"Mutation.dismissReport.id":           oneOf(1, 99),
	"Mutation.dismissReport.reason":       anyText,
	"Mutation.removeReportedTweet.id":     oneOf(2, 1, 99),
	"Mutation.removeReportedTweet.reason": anyText,
	"Mutation.takeDownTweet.id":           othersTweetID,
	"Mutation.takeDownTweet.reason":       anyText,
	"Mutation.suspendUser.id":             userID,
	"Mutation.suspendUser.reason":         anyText,
	"Mutation.liftSuspension.id":          userID,

	"Mutation.endSignIn.id":               oneOf(noTweet),
	"Mutation.requestPasswordReset.email": oneOf(secretEmail),
	"UpdateProfileInput.currentPassword":  password,

	"Query.roleModels.goal": oneOf(goal),
	"AnswerInput.text":      anyText,

	"UpdateTweetPermissions.viewPermissionsUserIds":  oneOf([]int{member}, []int{unknownUser}),
	"UpdateTweetPermissions.viewPermissionsGroupIds": oneOf([]int{circle}),
	"UpdateTweetPermissions.editPermissionsUserIds":  userIDs,
	"UpdateTweetPermissions.editPermissionsGroupIds": oneOf([]int{circle}),
}

// sideWays lead to tweets, and are followed only from the root fields given, and no further than the first tweet.
// Followed from everywhere and in every order, as other ways are, they would exceed the limits of a query.
var sideWays = map[string][]string{
	"Tweet.previousFootprint": {"tweet"},
	"Tweet.nextFootprint":     {"tweet"},
	"Tweet.bowls":             {"tweet"},
	"User.storybook":          {"user", "me"},
	"User.drafts":             {"user", "me"},
	"User.bowls":              {"user", "me"},
	"User.card":               {"user", "me"},
	"Card.featuredFootprint":  {"user", "card", "updateCard"},
	"Card.pinnedFootprint":    {"user", "card", "updateCard"},
	"Card.footprints":         {"user", "card", "updateCard"},
	"RoleModel.footprints":    {"roleModels"},
}

// costlyValues are selected only below the root fields given, for the same reason.
var costlyValues = map[string][]string{
	"Group.memberCount":     {"group", "myGroups"},
	"Tweet.audienceDetails": {"tweet", "tweets", "thread", "paginateTweets", "setTweetPermissions", "tweetChanged"},
}

var (
	// needModel are left to match_test.go, so that the other tests run without an embedding model.
	needModel = []string{"roleModels"}
	// testedElsewhere need a token that only their caller is sent, end the caller's account, or work once an hour. They are
	// left to test/safety and test/email. Outside the demo, demo is null, as test/api shows.
	testedElsewhere = []string{"refreshSignIn", "verifyEmail", "resetPassword", "deleteAccount", "sendKeywordDigest", "demo"}
	// crossedOnlyBy names the one variable to cross, where crossing the others too would only repeat another field's calls.
	crossedOnlyBy = map[string]string{"searchTweets": "query"}
	// runLast take away what other fields need, or crowd it off the first page.
	runLast = []string{
		"removeGroupMembers", "handOverGroup", "removeReportedTweet", "createTweet", "createBowl", "removeTweet",
		"leaveGroup", "removeGroup", "muteUser", "takeDownTweet", "blockUser",
	}
	// succeedOnce cannot be repeated by a second transport.
	succeedOnce = []string{"handOverGroup"}
	// endTokens leave the caller to sign in again.
	endTokens = []string{"logout", "changePassword"}
	// neverHidden matches the routes on which not even an insider meets a hidden tweet: a new tweet is none and has no
	// replies, a new user has no tweets, a footprint has no parent, and a card shows only what is public. By the time
	// of createBowl, new tweets fill the first page of its author's. Someone who is blocked shows no tweets. An
	// announcement has neither an actor nor a tweet. The owner of the ownerless group wrote nothing.
	neverHidden = regexp.MustCompile(
		`^create(Tweet|Footprint|Bowl)$|^(create(Tweet|Footprint|Bowl)|tweetAdded)\.replies\.|^(register|login|createUser)\.|` +
			`^(create|publish|update)Footprint\.parent|[cC]ard\.(featuredFootprint|footprints)|^createBowl\.author\.|` +
			`^block(User|edUsers)\.|^announce\.|^ownerlessGroups?\.`)
)
