package transfer

import (
	"fmt"
	"slices"
	"strings"
)

func number(key, sql string) column { return column{key: key, sql: sql} }
func words(key, sql string) column  { return column{key: key, sql: sql, form: asText} }
func truth(key, sql string) column  { return column{key: key, sql: sql, form: asFlag} }
func tweetOf(sql string) column     { return column{key: "tweetId", sql: sql, form: asTweet} }

func (c column) as(f form) column           { c.form = f; return c }
func (c column) hidden() column             { c.secret = true; return c }
func (c column) identifying() column        { c.identifies = true; return c }
func (c column) optional() column           { c.nullable = true; return c }
func (c column) reserving() column          { c.reserved = true; return c }
func (c column) among(values string) column { c.oneOf = values; return c }

var userSheet = sheet{
	kind: "user", from: "users u LEFT JOIN profiles p ON p.id = u.id", owner: "u.id", order: "u.id",
	columns: []column{
		number("id", "u.id"), words("userName", "user_name"), words("email", "email"), number("createTime", "create_time"),
		words("firstName", "first_name"), words("lastName", "last_name"),
		words("lifeRole", "life_role"), words("introduction", "introduction"), words("birthday", "birthday"),
		words("links", "links").as(asLines), words("hashtags", "hashtags").as(asLines),
		truth("showAges", "NOT hides_ages"), truth("matchable", "NOT opted_out"),
		truth("emailVerified", "NULLIF(email_verified, 0)"), truth("isAdmin", "NULLIF(is_admin, 0)").hidden(),
		words("passwordHash", "NULLIF(password_hash, '')").hidden(), words("suspendedReason", "suspended_reason"),
		truth("isDeleted", "NULLIF(deleted, 0)"),
	},
}

// deeds are the engagements that meet a condition, each person's in an order.
func deeds(kind, condition, order string, more ...column) sheet {
	return sheet{
		kind: kind, from: "engagements JOIN tweets t ON t.id = tweet_id", where: condition, order: "user_id, " + order,
		owner: "user_id", about: "tweet_id",
		columns: append([]column{number("userId", "user_id"), words("tweetId", "t.uuid")}, more...),
	}
}

func shuns(kind, condition string) sheet {
	return sheet{
		kind: kind, from: "shuns", where: condition, owner: "user_id", order: "id",
		columns: []column{number("userId", "user_id"), number("otherId", "other_id")},
	}
}

// named gives the name of a stored number that counts from 1.
func named(column string, names ...string) string {
	for i, name := range names {
		names[i] = fmt.Sprintf("WHEN %d THEN '%s'", i+1, name)
	}
	return "CASE " + column + " " + strings.Join(names, " ") + " END"
}

// laterSheets refer to users, groups and tweets.
var laterSheets = slices.Concat([]sheet{
	{
		kind: "nesting", order: "holder_id, subgroup_id", owner: "holder.creator_id",
		from: "nestings JOIN `groups` holder ON holder.id = holder_id JOIN `groups` held ON held.id = subgroup_id",
		columns: []column{
			number("holderId", "holder_id"), number("groupId", "subgroup_id"), truth("isParent", "NULLIF(held.parent_id = holder_id, 0)"),
		},
	},
	{
		kind: "follow", from: "follows", owner: "follower_id", order: "id",
		columns: []column{number("followerId", "follower_id"), number("followeeId", "followee_id")},
	},
	shuns("block", "is_block"), shuns("mute", "NOT is_block"),
	deeds("like", "liked", "tweet_id"),
	deeds("favorite", "favorite_order > 0", "favorite_order"),
	deeds("reaction", "reaction > 0", "tweet_id", words("reaction", named("reaction", "LOVE", "LIKE", "FIRE", "LAUGH"))),
	deeds("track", "state > 0", "click_order, tweet_id", words("state", named("state", "DELIVERED", "EXPOSED", "CLICKED"))),
	{
		kind: "push", from: "pushes p JOIN tweets t ON t.id = bowl_id", where: "end_position = 0", order: "p.id",
		owner: "user_id", about: "bowl_id", columns: []column{number("userId", "user_id"), words("tweetId", "t.uuid")},
	},
	{
		kind: "answer", from: "answers", owner: "user_id", order: "user_id, question",
		columns: []column{number("userId", "user_id"), words("question", "question"), words("text", "text")},
	},
	{
		kind: "card", from: "cards c LEFT JOIN tweets t ON t.uuid = pinned_id", owner: "c.id", order: "c.id",
		columns: []column{
			number("userId", "c.id"), words("slug", "slug"), truth("isOn", "is_on"), words("pinnedFootprintId", "t.uuid"),
		},
	},
}, plainSheets)

const (
	tweetStillExists  = "tweet_id = 0 OR tweet_id IN (SELECT id FROM tweets)"
	notificationKinds = "FOLLOWED REPLY MENTION LIKE REACTION BOWL BOWL_ACCEPTED NEW_FOOTPRINT VIEW_GRANTED EDIT_GRANTED " +
		"ADDED_TO_GROUP EDITED AUDIENCE_WIDENED ANNOUNCEMENT TWEET_REMOVED SUSPENDED " +
		"SUSPENSION_LIFTED REPORT_UPHELD REPORT_DISMISSED GROUP_OWNER_ASSIGNED AUDIENCE_KEPT EDITOR_ADDED REPLY_DETACHED"
)

// holdSheet is imported as plainSheets are. It comes before the images, or a sweep during an import could take one.
var holdSheet = sheet{
	kind: "reportedImage", from: "reported_images", order: "report_id, image_id",
	columns: []column{number("reportId", "report_id").identifying(), words("imageId", "image_id").as(asUUID).identifying()},
}

// plainSheets are whole rows of one table that nothing is derived from, so they are imported by the same description.
var plainSheets = []sheet{
	{
		kind: "groupResponse", from: "group_responses", owner: "user_id", order: "user_id, group_id",
		columns: []column{
			number("userId", "user_id").identifying(), number("groupId", "group_id").identifying(),
			words("response", "response").among("ACCEPTED LEFT PENDING"), number("createTime", "create_time"),
		},
	},
	{
		kind: "searchHistory", from: "search_histories", owner: "id", order: "id",
		columns: []column{number("userId", "id").identifying(), words("queries", "queries").as(asLines)},
	},
	{
		kind: "heldName", from: "name_claims", where: "expire_time > 0", order: "user_id, key_hash",
		columns: []column{
			number("userId", "user_id").identifying(), words("kind", "kind").among("USER_NAME CARD_SLUG EMAIL"),
			words("keyHash", "key_hash").identifying(), words("skeleton", "skeleton"), words("foldedSkeleton", "folded_skeleton"),
			number("expireTime", "expire_time"),
		},
	},
	{
		kind: "conversationMute", from: "conversation_mutes", owner: "user_id", about: "root_id", order: "id",
		columns: []column{number("userId", "user_id").identifying(), tweetOf("root_id").identifying()},
	},
	{
		kind: "spentKey", from: "spent_keys", order: "id",
		columns: []column{words("tweetId", "uuid").as(asUUID).identifying(), number("removeTime", "remove_time")},
	},
	{
		kind: "emailPreferences", from: "mail_preferences", owner: "id", order: "id",
		columns: []column{
			number("userId", "id").identifying(), words("language", "language").among("EN ZH_HANT"), number("declined", "declined"),
		},
	},
	{
		kind: "notification", from: "notifications", where: tweetStillExists, order: "id",
		columns: []column{
			number("id", "id").identifying(), number("userId", "user_id").identifying(), tweetOf("tweet_id"),
			words("kind", "kind").among(notificationKinds).identifying(), number("subject", "subject"), number("actorId", "actor_id"),
			number("latestActorIds", "latest_actors").as(asNumbers).optional(), number("actorCount", "actor_count"),
			words("title", "title").optional(), words("text", "text").optional(), number("createTime", "create_time"),
		},
	},
	{
		kind: "notificationActor", from: "folded_actors", where: tweetStillExists, order: "id",
		columns: []column{
			tweetOf("tweet_id").identifying(), words("kind", "kind").among("LIKE REACTION").identifying(),
			number("actorId", "actor_id").identifying(), number("userId", "user_id"),
		},
	},
	{
		kind: "notificationsRead", from: "read_marks", order: "id",
		columns: []column{
			number("userId", "id").identifying(), number("upTo", "up_to").reserving(), number("later", "later").as(asNumbers).reserving(),
		},
		reserves: &counter{"notifications", "user_id, tweet_id, kind, subject, actor_id, create_time", "0, 0, '', 0, 0, 0"},
	},
	{
		kind: "report", from: "reports", owner: "reporter_id", order: "id", isFinal: true,
		columns: []column{
			number("id", "id").identifying().hidden(), number("reporterId", "reporter_id"), number("subjectId", "subject_id").hidden(),
			words("tweetId", "tweet_uuid").as(asUUID).hidden(), words("snapshot", "snapshot").hidden(),
			words("category", "category").among("SPAM ABUSE PRIVACY IMPERSONATION ILLEGAL OTHER"), words("comment", "comment").optional(),
			number("createTime", "create_time").identifying(), words("status", "status").among("OPEN DISMISSED UPHELD").hidden(),
		},
	},
	{
		kind: "auditEntry", from: "audit_entries", order: "id", isFinal: true,
		reserves: &counter{
			"reports", "reporter_id, subject_id, tweet_uuid, snapshot, category, create_time, status", "0, 0, '', '', '', 0, ''",
		},
		columns: []column{
			number("id", "id").identifying(), words("action", "action").identifying(), number("actorId", "actor_id"),
			number("subjectId", "subject_id"), words("tweetId", "tweet_uuid").as(asUUID).optional(),
			number("reportId", "report_id").optional().reserving(), words("reason", "reason").optional(),
			number("groupId", "group_id").optional(), number("createTime", "create_time").identifying(),
		},
	},
}
