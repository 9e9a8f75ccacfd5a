package leak

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

// site is a running installation.
type site struct {
	*apptest.Node
	t *testing.T
	// images are the ids that the server chose.
	images map[imageName]string
	// notifications are the ids that noteNotifications has seen.
	notifications map[notificationName]string
	mailFolder    string
}

// siteWithSecrets has hidden tweets, and beside them addresses, groups, lists, revisions, birthdays, answers and cards
// that are not the outsider's to read.
func siteWithSecrets(t *testing.T, r role) *site {
	t.Helper()
	inner, editors := []int{member}, []int{member}
	if r.formerMember {
		inner = append(inner, outsider)
	}
	if r.onEditList {
		editors = append(editors, outsider)
	}
	s := start(t, r,
		user(author, "author").with("email", secretEmail).
			with("birthday", authorsBirthday).with("showAges", false).with("matchable", false),
		user(member, "member").with("birthday", membersBirthday),
		group(circle, secretGroup, author, []int{author}, nil),
		group(innerCircle, secretGroup, author, inner, nil).with("parentGroupId", circle),
		group(club, "Club", author, []int{member, outsider}, []int{innerCircle}),
		group(ownGroup, "Own", outsider, []int{member, outsider}, nil),

		// Hidden tweets lie before, between and after the visible ones, and share their seconds.
		secret(secretRoot, author, 0).at(30).restricted(nil, []int{circle}, editors),
		tweet(publicTweet, member, 1).at(20),
		secret(privateNote, author, 1).bowlFor(publicTweet).restricted(nil, nil, nil),
		tweet(ownTweet, outsider, 2).bowlFor(publicTweet),
		secret(secretReply, author, 2).replyTo(secretRoot),
		tweet(sharedTweet, author, 3).at(40).with("content", secretRevision).
			restricted([]int{member, outsider}, []int{circle}, []int{member, outsider}),
		tweet(ownInShared, outsider, 4).replyTo(sharedTweet),
		secret(secretAside, author, 4).replyTo(secretRoot).restricted([]int{member}, nil, nil),
		secret(secretLeaf, member, 8).replyTo(secretReply),
		secret(secretTwig, author, 8).replyTo(secretLeaf),
		secret(whisper, author, 9).replyTo(ownTweet).restricted([]int{member}, nil, editors),
		secret(secretNews, author, recently+1).restricted(nil, []int{circle}, editors),
		secret(secretComment, author, recently+3).replyTo(secretNews),
	)
	s.addStorySecrets()
	s.addConversationSecrets()
	if r.replied {
		s.load(append(leftReplies(), secret(answerToReply, author, 7).replyTo(leftToo))...)
	}
	s.As(author).Do(`mutation { muteUser(id: 3) { id } }`, nil)
	s.illustrate()
	s.edit(author, sharedTweet, "Second draft")
	s.edit(author, secretRoot, secretContent+", edited for"+mentions)
	s.settle()
	s.noteNotifications(member)
	s.attach(secretRoot, s.upload(author, secretImage, secretAlt))
	s.upload(author, secretUpload, secretAlt)
	s.attach(listedDraft, s.upload(author, draftImage, secretAlt))
	s.As(author).Do(`mutation($id: ID!, $cover: ID) { updateFootprint(id: $id, input: {coverImageId: $cover}) { id } }`,
		object{"id": listedDraft, "cover": s.upload(author, draftCover, secretAlt)})

	// The secrets outscore everything else, and lie amid a former member's own history and favourites.
	popular := []string{secretRoot, secretReply, secretNews}
	s.engage(author, popular...)
	s.engage(member, popular...)
	if !r.formerMember {
		s.enliven()
		return s
	}
	s.enliven(popular...)
	s.load(reaction(outsider, secretRoot), push(outsider, secretBowl))
	s.readEverything()
	s.As(author).Do(removeMember, object{"id": innerCircle, "user": outsider})
	return s
}

// addStorySecrets puts hidden footprints before, between and after the author's visible ones, and hidden bowls that
// outrank the visible ones.
func (s *site) addStorySecrets() {
	s.t.Helper()
	everyone := []int{member, outsider}
	s.load(
		secret(secretStart, author, 0).at(10).restricted(nil, nil, nil),
		secret(listedDraft, author, recently+1).at(20).draft().restricted(everyone, []int{club}, everyone),
		secret(openDraft, author, recently+1).at(45).draft(),
		secret(secretEnd, author, 5).at(60).restricted([]int{member}, nil, nil),
		secret(membersSecret, member, 5).at(30).restricted([]int{author}, nil, nil),
		secret(secretAdvice, author, 6).bowlFor(membersSecret),
		secret(secretBowl, member, 6).bowlFor(secretRoot).with("isAccepted", true),
		secret(secretThanks, author, 7).replyTo(secretBowl),
		secret(quietBowl, member, recently+1).bowlFor(authorsNews).restricted([]int{author}, nil, nil),
		secret(withheldBowl, author, 7).bowlFor(ownStep).restricted([]int{member}, nil, nil),
		push(author, secretBowl), push(author, quietBowl), push(member, withheldBowl), push(member, secretAdvice),
		reaction(member, secretRoot), reaction(author, secretBowl),
		answered(author, "DIRECTION", secretAnswer), answered(member, "MOTIVE", secretAnswer),
		card(member, membersSlug).with("isOn", false),
	)
	s.As(author).Do(`mutation($id: ID) { updateCard(input: {pinnedFootprintId: $id}) { id } }`, object{"id": secretRoot})
}

const removeMember = `mutation($id: ID!, $user: ID!) { removeGroupMembers(id: $id, userIds: [$user]) { id } }`

// readEverything leaves the secrets in every cache, and shows that each of the outsider's lists had them.
func (s *site) readEverything() {
	s.t.Helper()
	reader := s.As(outsider)
	const page = `{ nodes { content replyCount likeCount viewerLiked parent { id } images { url } } }`
	for _, list := range []string{
		`paginateTweets ...`, `thread(id: "` + secretRoot + `") ...`, `user(id: 1) { tweetCount tweets ... }`,
		`feed(kind: RECOMMENDED) ...`, `feed(kind: FOLLOWING) ...`,
		`feed(kind: HISTORY) ...`, `feed(kind: FAVORITES) ...`,
		`user(id: 1) { storybook ... }`, `user(id: 1) { bowls ... }`, `tweet(id: "` + secretRoot + `") { bowls ... }`,
		`searchTweets(query: "common", remember: false) ...`, `searchTweets(query: "` + marker + `", remember: false) ...`,
	} {
		require.Contains(s.t, reader.Do("{"+strings.Replace(list, "...", page, 1)+"}", nil).Raw, secretContent, list)
	}
	require.Contains(s.t, reader.Do(`{ myGroups { nodes { name } } }`, nil).Raw, secretGroup)
	require.Contains(s.t, reader.Do(inbox, nil).Raw, secretContent)
}

// siteWithoutSecrets has only what the outsider may know of siteWithSecrets.
func siteWithoutSecrets(t *testing.T, r role) *site {
	t.Helper()
	s := start(t, r,
		user(author, "author").with("email", "plain@example.org"),
		user(member, "member").with("birthday", "1970-04-05"), // another day, which gives the same ages
		group(club, "Club", author, []int{member, outsider}, nil),
		group(ownGroup, "Own", outsider, []int{member, outsider}, nil),
		tweet(publicTweet, member, 1).at(20),
		tweet(ownTweet, outsider, 2).bowlFor(publicTweet),
		tweet(sharedTweet, author, 3).at(40).restricted([]int{outsider}, nil, []int{outsider}),
		tweet(ownInShared, outsider, 4).replyTo(sharedTweet),
	)
	if r.replied {
		// A reply needs a parent. This one has only its id in common with the secret, and who set its audience, which a
		// replier is told.
		s.load(slices.Insert(leftReplies(), 0, tweet(secretRoot, author, 5).at(30).restricted(nil, nil, nil))...)
	}
	s.addPlainConversations()
	s.illustrate()
	s.edit(author, sharedTweet, "Second draft")
	s.enliven()
	return s
}

func leftReplies() []line {
	return []line{tweet(leftReply, outsider, 5).bowlFor(secretRoot), tweet(leftToo, outsider, 6).replyTo(secretRoot)}
}

func start(t *testing.T, r role, theAuthor, theMember line, lines ...line) *site {
	t.Helper()
	stores := apptest.NewSite(t)
	stores.Server.Worker = false // on a timer, it would reach two sites at different points; see settle
	s := &site{Node: stores.Start(t), t: t, images: map[imageName]string{}}
	s.notifications, s.mailFolder = map[notificationName]string{}, filepath.Join(stores.Store.DataDir, "mail")
	s.load(theAuthor, theMember, user(outsider, "outsider").with("email", outsidersEmail).with("emailVerified", true))
	s.load(lines...)
	s.load(tweet(authorsNews, author, recently).at(50), tweet(membersNews, member, recently+2),
		tweet(firstStep, author, -3).at(20), tweet(ownStep, outsider, -2).at(20), tweet(openBowl, member, -1).bowlFor(ownStep),
		push(author, ownTweet), reaction(author, sharedTweet), reaction(outsider, publicTweet), card(author, authorsSlug),
		follow(outsider, author), follow(outsider, member), follow(member, author), follow(author, member))
	require.NoError(t, s.App.Accounts.SetAdmin(t.Context(), "outsider", r.admin))
	s.react(member, ownStep) // with the one in enliven, this puts hidden notifications between two visible ones
	return s
}

// settle does the worker's jobs.
func (s *site) settle() {
	s.t.Helper()
	require.NoError(s.t, s.App.Worker.Drain(s.t.Context()))
	require.NoError(s.t, s.App.Engagements.WriteBack(s.t.Context()))
	require.NoError(s.t, s.App.Notifications.Deliver(s.t.Context()))
	require.NoError(s.t, s.App.CatchUp(s.t.Context()))
}
