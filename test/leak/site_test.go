package leak

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

type object = map[string]any

const (
	author = iota + 1 // of the secrets
	member            // of the author's circle
	outsider
	unknownUser = 99
)

const (
	circle       = iota + 1 // the audience of the secret thread
	innerCircle             // inside circle and club
	club                    // the author's, with the outsider in it
	ownGroup                // the outsider's
	unknownGroup = 99
)

const (
	idPrefix = "00000000-0000-4000-8000-"

	publicTweet = idPrefix + "000000000001"
	ownTweet    = idPrefix + "000000000002" // the outsider's reply to publicTweet
	sharedTweet = idPrefix + "000000000003" // the outsider is on its lists, and may not know who else is
	ownInShared = idPrefix + "000000000004" // the outsider's reply to that
	leftReply   = idPrefix + "000000000005" // a replier's, to secretRoot
	leftToo     = idPrefix + "000000000006" // another, which no call changes
	noTweet     = idPrefix + "000000000099"

	secretRoot    = idPrefix + "0000000000a1"
	secretReply   = idPrefix + "0000000000a2" // inherits
	secretLeaf    = idPrefix + "0000000000a3" // inherits from two levels up
	whisper       = idPrefix + "0000000000a4" // a reply to ownTweet, with a list of its own
	privateNote   = idPrefix + "0000000000a5" // a reply to publicTweet, for its author alone
	answerToReply = idPrefix + "0000000000a6" // inherits through leftToo
	secretAside   = idPrefix + "0000000000a7" // a reply to secretRoot, with a list of its own
)

var hiddenTweets = []string{secretRoot, secretReply, secretLeaf, whisper, privateNote, answerToReply, secretAside}

// Every secret text has the marker in it.
const (
	marker         = "xyzzy"
	secretContent  = marker + " content"
	secretHashtag  = "#" + marker
	secretLocation = marker + " location"
	secretRevision = marker + " revision"
	secretGroup    = marker + " group"
	secretEmail    = marker + "@example.org"
)

// role is how the outsider stands to the secret thread.
type role struct {
	signedOut, admin, formerMember, onEditList, replied bool
}

var roles = map[string]role{
	"signed out":            {signedOut: true},
	"stranger":              {},
	"administrator":         {admin: true},
	"former member":         {formerMember: true},
	"on the edit list only": {onEditList: true},
	"replier":               {formerMember: true, replied: true},
}

// siteWithSecrets has hidden tweets, and beside them addresses, groups, lists and revisions that are not the
// outsider's to read.
func siteWithSecrets(t *testing.T, r role) *apptest.Node {
	t.Helper()
	inner, editors := []int{member}, []int{member}
	if r.formerMember {
		inner = append(inner, outsider)
	}
	if r.onEditList {
		editors = append(editors, outsider)
	}
	node := start(t, r, secretEmail,
		group(circle, secretGroup, author, []int{author}, nil),
		group(innerCircle, secretGroup, author, inner, nil).with("parentGroupId", circle),
		group(club, "Club", author, []int{member, outsider}, []int{innerCircle}),
		group(ownGroup, "Own", outsider, []int{member, outsider}, nil),

		// Hidden tweets lie before, between and after the visible ones, and share their seconds.
		secret(secretRoot, author, 0).restricted(nil, []int{circle}, editors),
		tweet(publicTweet, member, 1),
		secret(privateNote, author, 1).replyTo(publicTweet).restricted(nil, nil, nil),
		tweet(ownTweet, outsider, 2).replyTo(publicTweet),
		secret(secretReply, author, 2).replyTo(secretRoot),
		tweet(sharedTweet, author, 3).with("content", secretRevision).
			restricted([]int{member, outsider}, []int{circle}, []int{member, outsider}),
		tweet(ownInShared, outsider, 4).replyTo(sharedTweet),
		secret(secretAside, author, 4).replyTo(secretRoot).restricted([]int{member}, nil, nil),
		secret(secretLeaf, member, 8).replyTo(secretReply),
		secret(whisper, author, 9).replyTo(ownTweet).restricted([]int{member}, nil, editors),
	)
	if r.replied {
		load(t, node, append(leftReplies(), secret(answerToReply, author, 7).replyTo(leftToo))...)
	}
	edit(node, sharedTweet, "Second draft")
	edit(node, secretRoot, secretContent+", edited")
	if r.formerMember {
		// Reading first leaves the secrets in every cache.
		const read = `{ paginateTweets { nodes { content replyCount parent { id } } } myGroups { nodes { name } } }`
		seen := node.As(outsider).Do(read, nil).Raw
		require.Contains(t, seen, secretContent)
		require.Contains(t, seen, secretGroup)
		node.As(author).Do(`mutation($id: ID!, $user: ID!) { removeGroupMembers(id: $id, userIds: [$user]) { id } }`,
			object{"id": innerCircle, "user": outsider})
	}
	return node
}

// siteWithoutSecrets has only what the outsider may know of siteWithSecrets.
func siteWithoutSecrets(t *testing.T, r role) *apptest.Node {
	t.Helper()
	node := start(t, r, "plain@example.org",
		group(club, "Club", author, []int{member, outsider}, nil),
		group(ownGroup, "Own", outsider, []int{member, outsider}, nil),
		tweet(publicTweet, member, 1),
		tweet(ownTweet, outsider, 2).replyTo(publicTweet),
		tweet(sharedTweet, author, 3).restricted([]int{outsider}, nil, []int{outsider}),
		tweet(ownInShared, outsider, 4).replyTo(sharedTweet),
	)
	if r.replied {
		// A reply needs a parent. This one has nothing but its id in common with the secret.
		load(t, node, slices.Insert(leftReplies(), 0, tweet(secretRoot, member, 5).restricted(nil, nil, nil))...)
	}
	edit(node, sharedTweet, "Second draft")
	return node
}

func leftReplies() []line {
	return []line{tweet(leftReply, outsider, 5).replyTo(secretRoot), tweet(leftToo, outsider, 6).replyTo(secretRoot)}
}

func start(t *testing.T, r role, authorEmail string, lines ...line) *apptest.Node {
	t.Helper()
	node := apptest.Start(t)
	load(t, node, user(author, "author").with("email", authorEmail), user(member, "member"), user(outsider, "outsider"))
	load(t, node, lines...)
	require.NoError(t, node.App.Accounts.SetAdmin(t.Context(), "outsider", r.admin))
	return node
}

func edit(node *apptest.Node, id, content string) {
	node.As(author).Do(`mutation($id: ID!, $text: String) { updateTweet(id: $id, input: {content: $text}) { id } }`,
		object{"id": id, "text": content})
}
