package account

import (
	"context"
	"crypto/rand"
	"strings"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/text/unicode/norm"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	minPasswordLength = 8
	// maxPasswordBytes is all that bcrypt reads. A longer password is refused, never cut short.
	maxPasswordBytes = 72
)

// hasher runs bcrypt on half the processors at most, so that a flood of sign-ins leaves room for everything else.
type hasher struct {
	cost  int
	turns chan struct{}
	// decoy is checked when there is no password, so that the time taken does not tell who has an account.
	decoy func() ([]byte, error)
}

func (h *hasher) newDecoy() ([]byte, error) {
	return bcrypt.GenerateFromPassword([]byte(rand.Text()), h.cost)
}

func (h *hasher) takeTurn(ctx context.Context) (release func(), err error) {
	select {
	case h.turns <- struct{}{}:
		return func() { <-h.turns }, nil
	case <-ctx.Done():
		return nil, fault.Unavailable(ctx.Err())
	}
}

// passwordBytes are the same whether the keyboard composes its accents or not.
func passwordBytes(password string) []byte { return norm.NFC.Bytes([]byte(password)) }

// hasNUL matters because bcrypt repeats a password with a NUL between the copies: to it, "a" and "a\x00a" are the same.
func hasNUL(password string) bool { return strings.Contains(password, "\x00") }

func (h *hasher) hash(ctx context.Context, field, password string) (string, error) {
	typed := passwordBytes(password)
	if len(typed) > maxPasswordBytes {
		return "", fault.BadInput(field, "%s takes %d bytes; the limit is %d", field, len(typed), maxPasswordBytes)
	}
	if hasNUL(password) {
		return "", fault.BadInput(field, "%s has a NUL character (U+0000)", field)
	}
	if text.Length(password) < minPasswordLength {
		return "", fault.BadInput(field, "%s needs at least %d characters", field, minPasswordLength)
	}
	release, err := h.takeTurn(ctx)
	if err != nil {
		return "", err
	}
	defer release()
	hash, err := bcrypt.GenerateFromPassword(typed, h.cost)
	return string(hash), err
}

func (h *hasher) matches(ctx context.Context, hash, password string) (bool, error) {
	release, err := h.takeTurn(ctx)
	if err != nil {
		return false, err
	}
	defer release()
	stored, typed := []byte(hash), passwordBytes(password)
	if hash == "" {
		if stored, err = h.decoy(); err != nil {
			return false, err
		}
	}
	return bcrypt.CompareHashAndPassword(stored, typed) == nil && len(typed) <= maxPasswordBytes && !hasNUL(password), nil
}
