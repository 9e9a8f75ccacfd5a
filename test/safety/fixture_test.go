// Package safety tests sign-ins, links, moderation and the deletion of accounts through the API.
package safety

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

type (
	client = apptest.Client
	vars   = apptest.Vars
)

const (
	unauthenticated, forbidden, notFound = "UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND"
	badInput, conflict, rateLimited      = "BAD_USER_INPUT", "CONFLICT", "RATE_LIMITED"

	password = "a good passphrase"
	payload  = `{ token refreshToken user { id emailVerified } }`
	whoAmI   = `{ me { id emailVerified } }`
	login    = `mutation($name: String!, $password: String!) { in: login(login: $name, password: $password) ` + payload + `}`
	refresh  = `mutation($token: String!) { in: refreshSignIn(refreshToken: $token) ` + payload + `}`
	askReset = `mutation($email: String!) { requestPasswordReset(email: $email) }`
	reset    = `mutation($token: String!, $new: String! = "a new passphrase") {
		in: resetPassword(token: $token, newPassword: $new) ` + payload + `}`
)

// community is a node whose hooks are recorded.
type community struct {
	*apptest.Node
	site *apptest.Site
	t    *testing.T

	mu     sync.Mutex
	tokens map[string][]string
	told   []string
}

func start(t *testing.T, adjustments ...func(*apptest.Site)) *community {
	t.Parallel()
	c := &community{site: apptest.NewSite(t), t: t, tokens: map[string][]string{}}
	c.site.Server.Worker = false
	for _, adjust := range adjustments {
		adjust(c.site)
	}
	c.Node = c.site.Start(t)
	c.App.Accounts.SendLink = func(_ context.Context, _ *changelog.Tx, kind string, _ int64, address, token string) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.tokens[kind+address] = append(c.tokens[kind+address], token)
		return nil
	}
	tell := c.App.Accounts.Tell
	c.App.Accounts.Tell = func(ctx context.Context, tx *changelog.Tx, notice account.Notice) error {
		c.mu.Lock()
		defer c.mu.Unlock()
		if notice.Kind == account.TweetRemoved || notice.Kind == account.Suspended {
			c.told = append(c.told, fmt.Sprint(notice.UserID, " ", notice.Kind, " ", notice.Text))
		}
		return tell(ctx, tx, notice)
	}
	return c
}

func (c *community) sent(kind, address string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.tokens[kind+address]
}

func (c *community) lastSent(kind, address string) vars {
	c.t.Helper()
	tokens := c.sent(kind, address)
	require.NotEmpty(c.t, tokens)
	return vars{"token": tokens[len(tokens)-1]}
}

func (c *community) tellings() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.told
}

// device is a client with the refresh token of its sign-in.
type device struct {
	*client
	renewal vars
}

func (c *community) deviceOf(answer gjson.Result) device {
	return device{c.WithToken(answer.Get("in.token").Str), vars{"token": answer.Get("in.refreshToken").Str}}
}

func (c *community) register(name string) device {
	return c.deviceOf(c.Do(`mutation($input: RegisterInput!) { in: register(input: $input) `+payload+`}`,
		vars{"input": vars{"userName": name, "email": name + "@example.org", "password": password, "firstName": "Given"}}))
}

func (c *community) login(name string) device {
	return c.deviceOf(c.Do(login, vars{"name": name, "password": password}))
}

func (c *community) assertEnded(devices ...device) {
	c.t.Helper()
	for _, d := range devices {
		d.Fails(unauthenticated, whoAmI, nil)
		c.Fails(unauthenticated, refresh, d.renewal)
	}
}

func (c *community) makeAdmin(name string) {
	require.NoError(c.t, c.App.Accounts.SetAdmin(c.t.Context(), name, true))
}

// backdate stands in for the passing of time.
func (c *community) backdate(statement string) {
	require.NoError(c.t, c.App.Log.Write(c.t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		tx.Touch(changelog.Everything)
		_, err := tx.ExecContext(ctx, statement)
		return err
	}))
}

func sees(viewer *client, id string) bool {
	return viewer.Do(`query($id: ID!) { tweet(id: $id) { id } }`, vars{"id": id}).Get("tweet.id").Exists()
}

func numbered(n int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", n) }
