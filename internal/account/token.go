package account

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/maypok86/otter/v2"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/secret"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// audience keeps any other token that is signed with the same secret from passing as a sign-in.
const audience = "pharos"

var (
	errExpired = fault.Unauthenticated("the token has expired; sign in again")
	errInvalid = fault.Unauthenticated("the token is not valid here; sign in again")
)

// tokenClaim is what a token says.
type tokenClaim struct {
	userID     int64
	sessionID  int64
	expireTime time.Time
}

// tokens signs and reads JWTs.
type tokens struct {
	secret []byte
	parser *jwt.Parser
	// genuine spares a client's later requests the parsing and the signature. As an interface, it also spares every
	// package that imports this one from compiling otter again.
	genuine interface {
		GetIfPresent(string) (tokenClaim, bool)
		Set(string, tokenClaim) (tokenClaim, bool)
	}
}

func newTokens(secret []byte) *tokens {
	return &tokens{
		secret: secret,
		parser: jwt.NewParser(
			jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithStrictDecoding(),
			jwt.WithAudience(audience), jwt.WithExpirationRequired()),
		genuine: otter.Must(&otter.Options[string, tokenClaim]{MaximumSize: 30_000}),
	}
}

func (t *tokens) sign(claim tokenClaim) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.RegisteredClaims{
		Audience:  jwt.ClaimStrings{audience},
		Subject:   strconv.FormatInt(claim.userID, 10),
		ID:        strconv.FormatInt(claim.sessionID, 10),
		IssuedAt:  jwt.NewNumericDate(claim.expireTime.Add(-TokenLifetime)),
		ExpiresAt: jwt.NewNumericDate(claim.expireTime),
	}).SignedString(t.secret)
}

func (t *tokens) read(token string) (tokenClaim, error) {
	if claim, known := t.genuine.GetIfPresent(token); known && time.Now().Before(claim.expireTime) {
		return claim, nil
	}
	var said jwt.RegisteredClaims
	_, err := t.parser.ParseWithClaims(token, &said, func(*jwt.Token) (any, error) { return t.secret, nil })
	if errors.Is(err, jwt.ErrTokenExpired) {
		return tokenClaim{}, errExpired
	} else if err != nil {
		return tokenClaim{}, errInvalid
	}
	claim := tokenClaim{userID: ident.Number(said.Subject), sessionID: ident.Number(said.ID), expireTime: said.ExpiresAt.Time}
	t.genuine.Set(strings.Clone(token), claim) // a substring would keep its whole header, which may be a megabyte of spaces
	return claim, nil
}

// digest is what is stored of a secret. It is keyed, so a new signing secret voids all that the old one gave out.
func (t *tokens) digest(purpose, value string) string {
	mac := hmac.New(sha256.New, t.secret)
	mac.Write([]byte(purpose + "\x00" + value))
	return hex.EncodeToString(mac.Sum(nil))
}

// StoredSecret gives the signing secret of an installation that sets none, making it on first use.
func StoredSecret(ctx context.Context, db *database.DB, log *changelog.Log) (string, error) {
	const name = "jwt"
	read := func(ctx context.Context, db *ent.Client) (string, error) {
		return db.Secret.Query().Where(secret.Name(name)).Select(secret.FieldValue).String(ctx)
	}
	if stored, err := read(ctx, db.Client); !ent.IsNotFound(err) {
		return stored, err
	}
	return changelog.WriteFor(ctx, log, func(ctx context.Context, tx *changelog.Tx) (string, error) {
		if stored, err := read(ctx, tx.Client); !ent.IsNotFound(err) {
			return stored, err
		}
		made := rand.Text() + rand.Text()
		return made, tx.Secret.Create().SetName(name).SetValue(made).Exec(ctx)
	})
}
