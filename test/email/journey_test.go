package email_test

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

var linkInText = regexp.MustCompile(`(/[a-z-]+)#token=([\w.-]+)`)

// The other tests queue letters themselves. Here each is caused through the API.
func TestWhatPeopleDoLeadsToLetters(t *testing.T) {
	w := newTown(t, 2)
	admin := w.As(1)
	require.NoError(t, w.App.Accounts.SetAdmin(t.Context(), "user1", true))
	toAda := func() (texts []string) {
		require.NoError(t, w.App.Notifications.Deliver(t.Context()))
		for _, m := range w.send() {
			if m.to == "ada@example.org" {
				texts = append(texts, m.text)
			}
		}
		return texts
	}
	follow := func(page string) vars {
		texts := toAda()
		require.Len(t, texts, 1)
		link := linkInText.FindStringSubmatch(texts[0])
		require.Equal(t, page, link[1])
		assert.Equal(t, http.StatusOK, w.Request(http.MethodGet, page, nil).Status)
		return vars{"token": link[2]}
	}
	expect := func(words string) {
		t.Helper()
		if texts := toAda(); assert.Len(t, texts, 1, words) {
			assert.Contains(t, texts[0], words)
		}
	}

	w.Do(`mutation { register(input: {userName: "ada", email: "ada@example.org", password: "first password"}) { token } }`, nil)
	w.Do(`mutation($token: String!) { verifyEmail(token: $token) }`, follow("/verify-email"))
	w.Do(`mutation { requestPasswordReset(email: "ada@example.org") }`, nil)
	ada := w.WithToken(w.Do(`mutation($token: String!) { resetPassword(token: $token, newPassword: "second password") { token } }`,
		follow("/reset-password")).Get("resetPassword.token").String())
	expect("password was changed")
	publish := func(c *apptest.Client, title string) vars {
		id := c.Do(`mutation($title: String) { createFootprint(input: {title: $title, hashtags: ["lighthouse"]}) { id } }`,
			vars{"title": title}).Get("createFootprint.id").String()
		c.Do(`mutation($id: ID!) { publishFootprint(id: $id) { id } }`, vars{"id": id})
		return vars{"id": id}
	}

	admin.Do(`mutation { followUser(id: 3) { id } }`, nil)
	expect("user1")
	admin.Do(`mutation($id: ID!) { createBowl(input: {footprintId: $id, content: "Keep going"}) { id } }`, publish(ada, "Began"))
	expect("Keep going")
	ada.Do(`mutation { followUser(id: 1) { id } }`, nil)
	publish(admin, "Moved north")
	expect("Moved north")
	admin.Do(`mutation { announce(title: "News", text: "We close on Monday") { id } }`, nil)
	expect("We close on Monday")
	admin.Do(`mutation { sendKeywordDigest }`, nil)
	expect("#lighthouse")
	admin.Do(`mutation { suspendUser(id: 3, reason: "Too many puns") { id } }`, nil)
	expect("Too many puns")
	assert.JSONEq(t, `["USER_SUSPENDED","DIGEST_SENT","ANNOUNCED","ADMIN_GRANTED"]`,
		admin.Do(`{ auditLog { nodes { action } } }`, nil).Get("auditLog.nodes.#.action").Raw)
}
