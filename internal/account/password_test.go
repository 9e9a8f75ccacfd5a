package account

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/bcrypt"
)

// bcrypt repeats a password with a NUL between the copies, so to it "a" and "a\x00a" are the same.
func TestANULMakesNoSecondSpellingOfAPassword(t *testing.T) {
	h := &hasher{cost: bcrypt.MinCost, turns: make(chan struct{}, 1)}
	_, err := h.hash(t.Context(), "password", strings.Repeat("\x00", minPasswordLength))
	require.ErrorContains(t, err, "NUL")

	hash, err := h.hash(t.Context(), "password", "lighthouse")
	require.NoError(t, err)
	for typed, want := range map[string]bool{"lighthouse": true, "lighthouse\x00lighthouse": false} {
		right, err := h.matches(t.Context(), hash, typed)
		require.NoError(t, err)
		require.Equal(t, want, right, "%q", typed)
	}
}

func TestAnImportedHashIsWholeAndAffordable(t *testing.T) {
	saltAndHash := strings.Repeat("a", 53)
	for hash, fine := range map[string]bool{
		"$2a$04$" + saltAndHash: true, "$2y$16$" + saltAndHash: true,
		"$2a$17$" + saltAndHash: false, "$2a$31$" + saltAndHash: false,
		"$2a$10$" + saltAndHash[1:]: false, "$2a$10$" + saltAndHash + "a": false, "$2a$10$!" + saltAndHash[1:]: false,
	} {
		_, err := Standing{PasswordHash: hash}.Clean()
		require.Equal(t, fine, err == nil, hash)
	}
}
