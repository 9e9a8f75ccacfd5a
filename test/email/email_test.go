package email_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/email"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

func TestEachKindIsWrittenInBothLanguages(t *testing.T) {
	w := newTown(t, 2)
	_, seq := w.post(2, "First job", "By the sea")
	for n, language := range []string{"EN", "ZH_HANT"} {
		w.users[1].Do(choose, vars{"input": vars{"language": language}})
		for kind, want := range map[string]struct {
			subjects [2]string
			body     string
		}{
			"FOLLOWED":      {[2]string{"@user2 followed you", "@user2 追蹤了你"}, "@user2"},
			"BOWL":          {[2]string{"@user2 gave you advice", "@user2 給了你一則建議"}, "By the sea"},
			"NEW_FOOTPRINT": {[2]string{"@user2 left a new footprint", "@user2 發布了新的足跡"}, "First job"},
			"ANNOUNCEMENT":  {[2]string{"News", "News"}, "Some words"},
			"SUSPENDED":     {[2]string{"Your account has been suspended", "你的帳號已被停權"}, "Some words"},
			"VERIFICATION":  {[2]string{"Verify your e-mail address", "驗證你的電子郵件地址"}, publicURL + "/verify-email#token=t0-k_n"},
			"RESET":         {[2]string{"Reset your password", "重設你的密碼"}, publicURL + "/reset-password#token=t0-k_n"},
		} {
			isLink := kind == "VERIFICATION" || kind == "RESET"
			if isLink {
				w.queueLink(kind, "user1@example.org", "t0-k_n")
			} else {
				w.queue(event.Letter{Kind: kind, UserID: 1, ActorID: 2, TweetSeq: seq, Title: "News", Text: "Some words"})
			}
			m := w.sendOne()
			assert.Equal(t, "user1@example.org", m.to)
			assert.Equal(t, want.subjects[n], m.subject)
			assert.Contains(t, m.text, want.body)
			assert.Contains(t, m.html, want.body)
			assert.Equal(t, []string{"en", "zh-Hant"}[n], m.Get("Content-Language"))
			assert.Equal(t, isLink || kind == "SUSPENDED", m.Get("List-Unsubscribe") == "", kind)
			assert.Equal(t, isLink, strings.Contains(m.text, "\nt0-k_n\r\n"), "the bare token")
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	w := newTown(t, 2)
	w.queue(event.Letter{
		Kind: "ANNOUNCEMENT", UserID: 1, Title: "=?utf-8?q?Hi?=\r\nBcc: eve@example.org", Text: "<b>{{.Token}}</b>\r-- \nBye",
	})
	m := w.sendOne()
	assert.Empty(t, m.Get("Bcc"))
	assert.Equal(t, "= ?utf-8?q?Hi?= Bcc: eve@example.org", m.subject)
	assert.Contains(t, m.html, "&lt;b&gt;{{.Token}}&lt;/b&gt;<br>-- <br>Bye")
	assert.Contains(t, m.text, "> <b>{{.Token}}</b>\r\n> -- \r\n> Bye\r\n")

	_, seq := w.post(2, "Long", strings.Repeat("🇹🇼", 501))
	w.queue(event.Letter{Kind: "BOWL", UserID: 1, ActorID: 2, TweetSeq: seq})
	assert.Contains(t, w.sendOne().text, "> "+strings.Repeat("🇹🇼", 500)+"…")
}

func TestAQuotedTweetNamesAnEditorWhoIsNotItsAuthor(t *testing.T) {
	w := newTown(t, 3)
	id, seq := w.post(2, "First job", "By the sea")
	w.users[2].Do(`mutation($id: ID!) { setTweetPermissions(id: $id, input: {inheritViewPermissions: true,
		inheritEditPermissions: false, editPermissionsUserIds: [3]}) { id } }`, vars{"id": id})
	w.users[3].Do(`mutation { updateProfile(input: {firstName: "Cy", lastName: "Three"}) { id } }`, nil)
	for _, editor := range []int{3, 2} {
		w.users[editor].Do(`mutation($id: ID!, $text: String) { updateTweet(id: $id, input: {content: $text}) { id } }`,
			vars{"id": id, "text": strings.Repeat("Inland. ", editor)})
		w.queue(event.Letter{Kind: "NEW_FOOTPRINT", UserID: 1, ActorID: 2, TweetSeq: seq})
		m := w.sendOne()
		for _, body := range []string{m.text, m.html} {
			if editor == 3 {
				assert.Contains(t, body, "Edited by Cy Three")
			} else {
				assert.NotContains(t, body, "Edited by")
			}
		}
	}
}

func TestALetterIsCheckedAgainWhenItIsSent(t *testing.T) {
	w := newTown(t, 9)
	id, seq := w.post(1, "Mine", "The first wording")
	queueForAll := func() {
		for user := int64(2); user <= 9; user++ {
			w.queue(event.Letter{Kind: "NEW_FOOTPRINT", UserID: user, ActorID: 1, TweetSeq: seq})
		}
	}
	queueForAll()
	require.Equal(t, 8, w.unsent())
	w.users[1].Do(`mutation($id: ID!) {
		setTweetPermissions(id: $id, input: {inheritViewPermissions: false, inheritEditPermissions: true,
			viewPermissionsUserIds: [2, 4, 5, 6, 7, 8, 9]}) { id }
		blockUser(id: 4) { id } }`, vars{"id": id})
	w.users[5].Do(`mutation { blockUser(id: 1) { id } }`, nil)
	w.users[6].Do(`mutation { muteUser(id: 1) { id } }`, nil)
	w.users[7].Do(choose, vars{"input": vars{"newFootprint": false}})
	w.sql("UPDATE users SET email_verified = 0 WHERE id = 8")
	w.sql("UPDATE users SET suspended_reason = 'spam' WHERE id = 9")
	assert.Equal(t, []string{"user2@example.org"}, addressesOf(w.send()))

	queueForAll()
	assert.Equal(t, 5, w.unsent(), "users 7, 8 and 9 are left out at once")
	w.users[1].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": id})
	assert.Empty(t, w.send())

	for user := int64(2); user <= 9; user++ {
		w.queue(event.Letter{Kind: "FOLLOWED", UserID: user, ActorID: 1})
	}
	assert.ElementsMatch(t, []string{"user2@example.org", "user3@example.org", "user7@example.org"}, addressesOf(w.send()))

	w.queue(event.Letter{Kind: "FOLLOWED", UserID: 2, ActorID: 9}, event.Letter{Kind: "SUSPENDED", UserID: 8},
		event.Letter{Kind: "SUSPENDED", UserID: 9, Text: "spam"}, event.Letter{Kind: "SUSPENDED", UserID: 404})
	assert.Equal(t, []string{"user9@example.org"}, addressesOf(w.send()))
}

func TestLinksGoToUnverifiedAddressesAndAreNotStoredInTheClear(t *testing.T) {
	w := newTown(t, 1)
	w.sql("UPDATE users SET email_verified = 0")
	w.queueLink("RESET", "user1@example.org", "older-token")
	w.queueLink("RESET", "user1@example.org", "newer-token")
	assert.NotContains(t, string(w.App.DB.Client.Enclosure.Query().OnlyX(t.Context()).Sealed), "newer-token")
	assert.Contains(t, w.sendOne().text, "newer-token")

	w.queueLink("RESET", "user1@example.org", "token")
	w.sql("UPDATE users SET email = 'new@example.org'")
	w.queueLink("VERIFICATION", "new@example.org", "token")
	assert.Equal(t, "new@example.org", w.sendOne().to)
}

func TestOnlyAPostWithTheRightTokenUnsubscribes(t *testing.T) {
	w := newTown(t, 2)
	const read = `{ emailPreferences { language followed bowl newFootprint announcement digest } }`
	preferences := func(user int) string { return w.users[user].Do(read, nil).Get("emailPreferences").Raw }
	const all = `{"language":"EN","followed":true,"bowl":true,"newFootprint":true,"announcement":true,"digest":true}`
	w.Fails("UNAUTHENTICATED", read, nil)
	w.Fails("UNAUTHENTICATED", choose, vars{"input": vars{}})

	w.queue(event.Letter{Kind: "FOLLOWED", UserID: 1, ActorID: 2})
	m := w.sendOne()
	assert.Equal(t, "List-Unsubscribe=One-Click", m.Get("List-Unsubscribe-Post"))
	path, ours := strings.CutPrefix(strings.Trim(m.Get("List-Unsubscribe"), "<>"), publicURL)
	require.True(t, ours)
	assert.Contains(t, m.text, publicURL+path)

	click := func(path string) int {
		return w.Request(http.MethodPost, path, []byte("List-Unsubscribe=One-Click")).Status
	}
	assert.Contains(t, w.Request(http.MethodGet, path, nil).Body, `<form method="post">`)
	for _, wrong := range []string{
		"/unsubscribe", path[:len(path)-1], strings.Replace(path, "=1.0.", "=2.0.", 1), strings.Replace(path, "=1.0.", "=1.1.", 1),
	} {
		assert.Equal(t, http.StatusNotFound, click(wrong), wrong)
	}
	assert.JSONEq(t, all, preferences(1))

	assert.Equal(t, http.StatusOK, click(path))
	assert.Equal(t, http.StatusOK, click(path))
	assert.JSONEq(t, strings.Replace(all, `"followed":true`, `"followed":false`, 1), preferences(1))
	assert.JSONEq(t, all, preferences(2))

	w.users[1].Do(choose, vars{"input": vars{"followed": true, "bowl": nil}})
	w.sql("UPDATE users SET email = 'new@example.org' WHERE id = 1")
	assert.Equal(t, http.StatusNotFound, click(path))
	assert.JSONEq(t, all, preferences(1))
}

func TestTheDigestGoesOutWeeklyAndOnAnAdministratorsCall(t *testing.T) {
	w := newTown(t, 1003)
	w.sql("UPDATE users SET email_verified = 0 WHERE id BETWEEN 3 AND 1002")
	w.users[2].Do(choose, vars{"input": vars{"digest": false}})
	w.users[1].Do(choose, vars{"input": vars{"language": "ZH_HANT"}})
	w.App.Mailer.Keywords = func(ctx context.Context, weeksAgo, _ int) (keywords []email.Keyword, err error) {
		tweets, err := w.App.DB.Client.Tweet.Query().All(ctx)
		for _, tweet := range tweets {
			keywords = append(keywords, email.Keyword{Word: tweet.Content, Count: 40 + weeksAgo})
		}
		return keywords, err
	}
	const send = `mutation($ago: Int! = 0) { sendKeywordDigest(weeksAgo: $ago) }`
	require.NoError(t, w.App.Accounts.SetAdmin(t.Context(), "user1", true))
	w.Fails("UNAUTHENTICATED", send, nil)
	w.users[2].Fails("FORBIDDEN", send, nil)
	w.users[1].Fails("BAD_USER_INPUT", send, vars{"ago": 2})
	assert.Equal(t, "false", w.users[1].Do(send, nil).Get("sendKeywordDigest").Raw)

	w.post(1, "Kept", "面試")
	id, _ := w.post(1, "Removed", "regret")
	assert.True(t, w.users[1].Do(send, nil).Get("sendKeywordDigest").Bool())
	w.users[1].Fails("RATE_LIMITED", send, nil)
	w.users[1].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": id})
	check := func(line string, subjects ...string) {
		messages := w.send()
		require.ElementsMatch(t, []string{"user1@example.org", "user1003@example.org"}, addressesOf(messages))
		assert.ElementsMatch(t, subjects, []string{messages[0].subject, messages[1].subject})
		assert.Contains(t, messages[0].text, line)
		assert.NotContains(t, messages[0].text+messages[0].html, "regret")
	}
	check("面試 (40)", "本週熱門關鍵字", "This week's keywords")

	require.NoError(t, w.App.Mailer.SendWeeklyDigest(t.Context()))
	require.NoError(t, w.App.Mailer.SendWeeklyDigest(t.Context()))
	check("面試 (41)", "上週熱門關鍵字", "Last week's keywords")
}

func TestErasingAPersonLeavesOthersLetters(t *testing.T) {
	w := newTown(t, 2)
	w.users[1].Do(choose, vars{"input": vars{"language": "ZH_HANT"}})
	w.queueLink("RESET", "user1@example.org", "token")
	w.queue(event.Letter{Kind: "FOLLOWED", UserID: 2, ActorID: 1},
		event.Letter{Kind: "ANNOUNCEMENT", UserID: 1, Title: "Shared"}, event.Letter{Kind: "ANNOUNCEMENT", UserID: 2, Title: "Shared"})
	w.write(func(ctx context.Context, tx *changelog.Tx) error {
		more, err := w.App.Mailer.Erase(ctx, tx, 1)
		assert.False(t, more)
		return err
	})
	assert.Zero(t, w.App.DB.Client.MailPreference.Query().CountX(t.Context()))
	assert.Equal(t, "Shared", w.sendOne().subject)
}

func TestWithNoPublicURLALinkCopiedFromItsFileLeadsToTheServer(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	node := site.Start(t)
	node.Do(`mutation { register(input: {userName: "ada", email: "ada@example.org", password: "a good phrase"}) { token } }`, nil)
	require.NoError(t, node.App.Mailer.Dispatch(t.Context()))
	paths, err := filepath.Glob(filepath.Join(site.Store.DataDir, "mail", "*.eml"))
	require.NoError(t, err)
	require.Len(t, paths, 1)
	file, err := os.ReadFile(paths[0])
	require.NoError(t, err)
	link := regexp.MustCompile(regexp.QuoteMeta(node.URL) + `/verify-email#token=(\w+)`).FindSubmatch(file)
	require.NotNil(t, link, string(file))
	node.Do(`mutation($token: String!) { verifyEmail(token: $token) }`, vars{"token": string(link[1])})
}
