package email_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/event"
)

// issuer is an installation with a credential of each kind for user 2, and for each kind a way to present one.
type issuer struct {
	credentials map[string]string
	accepts     map[string]func(credential string) bool
}

func newIssuer(t *testing.T) issuer {
	w := openTown(t, 1)
	signIn := w.Do(`mutation { register(input: {userName: "ada", email: "ada@example.org", password: "a good passphrase"}) {
		token refreshToken } }`, nil).Get("register")
	ada := w.WithToken(signIn.Get("token").Str)
	tokenIn := func(link string) string {
		found := regexp.MustCompile(`token=([\w.]+)`).FindStringSubmatch(link)
		require.NotNil(t, found, link)
		return found[1]
	}
	verification := tokenIn(w.sendOne().text)
	w.Do(`mutation { requestPasswordReset(email: "ada@example.org") }`, nil)
	reset := tokenIn(w.sendOne().text)
	w.sql("UPDATE users SET email_verified = 1")
	w.queue(event.Letter{Kind: "FOLLOWED", UserID: 2, ActorID: 1})
	unsubscribe := tokenIn(w.sendOne().Get("List-Unsubscribe"))
	image, pass, _ := strings.Cut(strings.TrimPrefix(ada.Upload(apptest.PNG(t, 8, 8), "").Get("url").Str, publicURL), "?pass=")

	runs := func(operation string) func(string) bool {
		return func(credential string) bool { return w.Send(operation, vars{"it": credential}).Code() == "" }
	}
	served := func(method, path string) func(string) bool {
		return func(credential string) bool {
			return w.Request(method, path+url.QueryEscape(credential), nil).Status == http.StatusOK
		}
	}
	return issuer{
		credentials: map[string]string{
			"bearer": signIn.Get("token").Str, "refresh": signIn.Get("refreshToken").Str, "verification": verification,
			"reset": reset, "unsubscribe": unsubscribe, "pass": pass,
			"cursor": ada.Do(`{ signIns { endCursor } }`, nil).Get("signIns.endCursor").Str,
		},
		accepts: map[string]func(string) bool{
			"bearer": func(credential string) bool {
				holder := w.WithToken(credential)
				overSocket, _ := holder.Subscribe(apptest.WebSocket, `{ me { id } }`, nil).Receive()
				return holder.Send(`{ me { id } }`, nil).Code() == "" || overSocket.Code() == "" ||
					holder.Request(http.MethodGet, "/download", nil).Status == http.StatusOK
			},
			"refresh":      runs(`mutation($it: String!) { refreshSignIn(refreshToken: $it) { token } }`),
			"verification": runs(`mutation($it: String!) { verifyEmail(token: $it) }`),
			"reset":        runs(`mutation($it: String!) { resetPassword(token: $it, newPassword: "a new passphrase") { token } }`),
			"unsubscribe":  served(http.MethodPost, "/unsubscribe?token="),
			"pass":         served(http.MethodGet, image+"?pass="),
			"cursor": func(credential string) bool {
				return ada.Send(`query($it: String) { signIns(after: $it) { hasNextPage } }`, vars{"it": credential}).Code() == ""
			},
		},
	}
}

func TestACredentialWorksOnlyAsItsOwnKindOnItsOwnInstallation(t *testing.T) {
	t.Parallel()
	ours, theirs := newIssuer(t), newIssuer(t) // with the same user, address and sign-in numbers
	for use, accepts := range ours.accepts {
		for kind, credential := range ours.credentials {
			assert.False(t, kind != use && accepts(credential), "%s as %s", kind, use)
			assert.False(t, accepts(theirs.credentials[kind]), "another installation's %s as %s", kind, use)
		}
	}
	// None was spoilt by that. A reset comes last, since it ends the others.
	for _, kind := range []string{"bearer", "cursor", "pass", "unsubscribe", "refresh", "verification", "reset"} {
		assert.True(t, ours.accepts[kind](ours.credentials[kind]), kind)
	}
}
