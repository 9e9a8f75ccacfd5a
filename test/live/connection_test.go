package live_test

import (
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/apptest"
)

func register(node *apptest.Node) (token string) {
	return node.Do(`mutation {
		register(input: {userName: "ada", email: "ada@example.org", password: "first passphrase"}) { token }
	}`, nil).Get("register.token").Str
}

func TestEventsCrossNodesWithOrWithoutRedis(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		site := apptest.NewSite(t)
		site.Server.Worker = false // it reads the log too
		here, there := site.Start(t), site.Start(t)
		users := here.Users(2)
		stream := users[2].On(there).Subscribe(transport, added, nil)
		check := func() {
			postFor(users[1], "hidden")
			postFor(users[1], "shared", "2")
			requireAdded(t, stream, "shared")
		}
		if check(); site.Redis != nil {
			site.Redis.Stop()
			check()
			site.Redis.Start()
			check()
		}
	})
}

func TestAnIdleStreamEndsWithItsSignIn(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		for _, ending := range []string{
			`mutation { logout }`,
			`mutation { changePassword(currentPassword: "first passphrase", newPassword: "new password") { token } }`,
		} {
			site := apptest.NewSite(t)
			here, there := site.Start(t), site.Start(t)
			ada := here.WithToken(register(here))
			stream := ada.On(there).Subscribe(transport, added, nil)
			ada.Do(ending, nil)
			stream.Fails("UNAUTHENTICATED")
		}
	})
}

func TestNoEventFollowsASignOut(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		users := apptest.Start(t).Users(2)
		stream := users[2].Subscribe(transport, added, nil)
		users[2].Do(`mutation { logout }`, nil)
		post(users[1], "too late")
		stream.Fails("UNAUTHENTICATED")
	})
}

func TestAStreamEndsWhenItsTokenExpires(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		site := apptest.NewSite(t)
		site.Store.JWTSecret = strings.Repeat("s", 32)
		node := site.Start(t)
		var claims jwt.RegisteredClaims
		_, _, err := jwt.NewParser().ParseUnverified(register(node), &claims)
		require.NoError(t, err)
		claims.ExpiresAt = jwt.NewNumericDate(time.Now().Add(2 * time.Second))
		token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(site.Store.JWTSecret))
		require.NoError(t, err)

		refusal := node.WithToken(token).Subscribe(transport, added, nil).Fails("UNAUTHENTICATED")
		assert.Contains(t, refusal.Get("message").Str, "expired")
	})
}

func TestBadOperationsAndTokensAreRefused(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		node := apptest.Start(t)
		node.WithToken("nonsense").Subscribe(transport, added, nil).Fails("UNAUTHENTICATED")
		deep := strings.Repeat("parent { ", 25) + "id" + strings.Repeat(" }", 25)
		for query, code := range map[string]string{
			`subscription {`:                               "GRAPHQL_PARSE_FAILED",
			`subscription { nothing }`:                     "GRAPHQL_VALIDATION_FAILED",
			`subscription { tweetAdded { ` + deep + ` } }`: "BAD_USER_INPUT",
		} {
			node.Subscribe(transport, query, nil).Fails(code)
		}
	})
}

func TestQueriesAndMutationsRunOnAStream(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		ada := apptest.Start(t).Users(1)[1]
		stream := ada.Subscribe(transport, create, vars{"input": vars{"content": "hello"}})
		id := stream.Next().Get("createTweet.id").Str
		stream.Ends()
		stream = ada.Subscribe(transport, `query($id: ID!) { tweet(id: $id) { content } }`, vars{"id": id})
		assert.Equal(t, "hello", stream.Next().Get("tweet.content").Str)
		stream.Ends()
		assert.True(t, ada.Subscribe(transport, `mutation { logout }`, nil).Next().Get("logout").Bool())
	})
}

func TestOpenStreamsAreLimitedForEachAccount(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		site := apptest.NewSite(t)
		site.Server.RateLimit = 100_000
		users := site.Start(t).Users(2)
		var last *apptest.Stream
		for range app.MaxStreams {
			last = users[1].Subscribe(transport, added, nil)
		}
		users[1].Subscribe(transport, added, nil).Fails("RATE_LIMITED")
		other := users[2].Subscribe(transport, added, nil)
		post(users[1], "hello")
		requireAdded(t, last, "hello")
		requireAdded(t, other, "hello")

		last.Close()
		assert.Eventually(t, func() bool {
			response, _ := users[1].Subscribe(transport, `{ __typename }`, nil).Receive()
			return response.Code() == ""
		}, time.Minute, 20*time.Millisecond)
	})
}

func TestShutdownEndsStreamsEvenStalledOnes(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		node := apptest.Start(t)
		users := node.Users(1)
		query, long := stall()
		users[0].Subscribe(transport, query, nil)
		stream := users[0].Subscribe(transport, added, nil)
		post(users[1], long)
		requireAdded(t, stream, long)
		node.Stop()
		stream.Ends()
	})
}

func TestNothingIsSentWithoutTheDatabase(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		node := apptest.Start(t)
		users := node.Users(1)
		query, long := stall()
		stalled, prompt := node.Subscribe(transport, query, nil), node.Subscribe(transport, added, nil)
		post(users[1], long)
		post(users[1], "cached")
		requireAdded(t, prompt, long, "cached")
		_, err := node.App.DB.Writer.ExecContext(t.Context(), "ALTER TABLE log_heads RENAME TO unreachable")
		require.NoError(t, err)

		response, _ := stalled.Receive()
		if response.Code() == "" { // the first event was on its way already
			response, _ = stalled.Receive()
		}
		assert.Equal(t, "UNAVAILABLE", response.Code())
		stalled.Ends()
	})
}
