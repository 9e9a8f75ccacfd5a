package account

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/ratelimit"
	"github.com/pharos-server/pharos/internal/text"
)

const guessWindow = 15 * time.Minute

// throttle slows down password guessing and mass sign-ups. One address uses up its own tries on a login well before
// everyone's, so it cannot lock the owner out.
type throttle struct {
	byLoginAndAddress, byLogin, byAddress, signUps *ratelimit.Limiter
	linksByEmail, linksByAddress                   *ratelimit.Limiter
}

// Throttle turns on the limits on password guessing and sign-ups, counting in Redis unless the client is nil.
// Call it before serving.
func (a *Accounts) Throttle(client redis.UniversalClient) { a.throttle = newThrottle(client, true) }

func newThrottle(client redis.UniversalClient, on bool) *throttle {
	limiter := func(name string, limit int, window time.Duration) *ratelimit.Limiter {
		if !on {
			limit = 0
		}
		return ratelimit.New(client, name, limit, window)
	}
	return &throttle{
		byLoginAndAddress: limiter("guess", 10, guessWindow),
		byLogin:           limiter("guess-login", 50, guessWindow),
		byAddress:         limiter("guess-address", 200, guessWindow),
		signUps:           limiter("sign-up", 300, time.Hour),
		linksByEmail:      limiter("link-email", 5, time.Hour),
		linksByAddress:    limiter("link-address", 30, time.Hour),
	}
}

// guess counts a try before it is checked, so that parallel guesses count too. Call forgive if it was right.
func (t *throttle) guess(ctx context.Context, login, address string) (forgive func(), err error) {
	login = opaque(login)
	limiters := []*ratelimit.Limiter{t.byLoginAndAddress, t.byAddress, t.byLogin}
	keys := []string{login + ":" + address, address, login}
	refund := func(taken int) {
		for i := range taken {
			limiters[i].Refund(ctx, keys[i], 1)
		}
	}
	for i, limiter := range limiters {
		if wait := limiter.Take(ctx, keys[i], 1); wait > 0 {
			refund(i)
			return nil, fault.RateLimited(wait, "too many wrong passwords; try again later")
		}
	}
	return func() { refund(len(limiters)) }, nil
}

// claimEmail counts a sign-up or a change of e-mail address. Either tells whether the address has an account.
func (t *throttle) claimEmail(ctx context.Context, address string) error {
	if wait := t.signUps.Take(ctx, address, 1); wait > 0 {
		return fault.RateLimited(wait, "too many sign-ups and changes of e-mail address from here; try again later")
	}
	return nil
}

// askForLink counts a request for a link. It knows nothing of accounts, so a refusal tells nothing of them.
func (t *throttle) askForLink(ctx context.Context, kind, email, address string) error {
	wait := t.linksByAddress.Take(ctx, address, 1)
	if wait == 0 {
		wait = t.linksByEmail.Take(ctx, opaque(kind+" "+text.Key(email)), 1)
	}
	if wait > 0 {
		return fault.RateLimited(wait, "too many links were asked for; use one that was sent, or try again later")
	}
	return nil
}

// allowWarning counts a warning to an address.
func (t *throttle) allowWarning(ctx context.Context, email string) bool {
	return t.linksByEmail.Take(ctx, opaque("warning "+text.Key(email)), 1) == 0
}

// opaque keeps e-mail addresses, and passwords typed in the wrong box, out of Redis.
func opaque(typed string) string {
	hash := sha256.Sum256([]byte(typed))
	return hex.EncodeToString(hash[:16])
}
