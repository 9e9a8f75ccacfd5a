package email_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	changeAddress  = `mutation($email: String, $old: String) { updateProfile(input: {email: $email, currentPassword: $old}) { id } }`
	changePassword = `mutation { changePassword(currentPassword: "", newPassword: "a new passphrase") { token } }`
)

func summaries(messages []message) (lines []string) {
	for _, m := range messages {
		lines = append(lines, m.to+": "+m.subject)
	}
	return lines
}

func TestAThiefCannotKeepTheOwnerFromBeingWarned(t *testing.T) {
	w := newTown(t, 2)
	w.users[2].Do(choose, vars{"input": vars{"language": "ZH_HANT"}})
	for _, id := range []int{1, 2} {
		thief := w.WithToken(w.users[id].Do(changePassword, nil).Get("changePassword.token").Str)
		thief.Do(changeAddress, vars{"email": fmt.Sprintf("thief%d@example.org", id), "old": "a new passphrase"})
	}
	sent := w.send()
	assert.ElementsMatch(t, []string{
		"user1@example.org: Your password was changed", "user1@example.org: Your e-mail address was changed",
		"thief1@example.org: Verify your e-mail address",
		"user2@example.org: 你的密碼已變更", "user2@example.org: 你的電子郵件地址已變更", "thief2@example.org: 驗證你的電子郵件地址",
	}, summaries(sent))
	for _, m := range sent {
		assert.Empty(t, m.Get("List-Unsubscribe"))
		assert.NotContains(t, m.text, "thief")
	}
}

func TestAResetIsToldToTheAddress(t *testing.T) {
	w := newTown(t, 1)
	w.Do(`mutation { requestPasswordReset(email: "user1@example.org") }`, nil)
	token := regexp.MustCompile(`token=(\w+)`).FindStringSubmatch(w.sendOne().text)[1]
	w.Do(`mutation($token: String!) { resetPassword(token: $token, newPassword: "a new passphrase") { token } }`,
		vars{"token": token})
	assert.Equal(t, []string{"user1@example.org: Your password was changed"}, summaries(w.send()))
}

func TestWarningsCannotFloodAnUnverifiedAddress(t *testing.T) {
	w := newTown(t, 1)
	for range 8 {
		w.users[1].Do(changeAddress, vars{"email": "stranger@example.org"})
		w.users[1].Do(changeAddress, vars{"email": "user1@example.org"})
	}
	warned := 0
	for _, m := range w.send() {
		if m.to == "stranger@example.org" && m.subject == "Your e-mail address was changed" {
			warned++
		}
	}
	assert.Equal(t, 5, warned)
}

func TestTheEndOfASuspensionIsTold(t *testing.T) {
	w := newTown(t, 3)
	require.NoError(t, w.App.Accounts.SetAdmin(t.Context(), "user1", true))
	w.users[3].Do(choose, vars{"input": vars{"language": "ZH_HANT"}})
	const suspend = `mutation { a: suspendUser(id: 2, reason: "Spam") { id } b: suspendUser(id: 3, reason: "Spam") { id } }`
	const lift = `mutation { a: liftSuspension(id: 2) { id } b: liftSuspension(id: 3) { id } }`
	for _, act := range []string{suspend, lift, suspend} {
		w.users[1].Do(act, nil)
	}
	assert.NotContains(t, summaries(w.send()), "user2@example.org: Your suspension has been lifted")
	w.users[1].Do(lift, nil)
	assert.ElementsMatch(t, []string{"user2@example.org: Your suspension has been lifted", "user3@example.org: 你的帳號已解除停權"},
		summaries(w.send()))
}

func TestFilesGoWithTheAccountsThatTheyConcern(t *testing.T) {
	w := newTown(t, 3)
	for follower, followee := range map[int]int{1: 2, 2: 3, 3: 1} {
		w.users[follower].Do(`mutation($id: ID!) { followUser(id: $id) { id } }`, vars{"id": followee})
	}
	require.NoError(t, w.App.Notifications.Deliver(t.Context()))
	require.NoError(t, w.App.Mailer.Dispatch(t.Context()))
	require.NoError(t, w.App.Prune(t.Context()))
	files, err := filepath.Glob(filepath.Join(w.folder, "*"))
	require.NoError(t, err)
	require.Len(t, files, 3)

	w.users[1].Do(`mutation { deleteAccount }`, nil)
	require.NoError(t, w.App.Prune(t.Context()))
	assert.Equal(t, []string{"user3@example.org: @user2 followed you"}, summaries(w.send()))
}
