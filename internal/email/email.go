// Package email keeps the outbox of letters, and sends them on.
//
// A write only adds rows. A letter holds ids, and is written out at the moment of sending, when it is checked again that
// its recipient may have it. Its row stays until then, so the broker carries only ids and may lose them.
package email

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"time"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/platform/broker"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/mail"
	"github.com/pharos-server/pharos/internal/platform/outbox"
)

// Config is what a Mailer works with.
type Config struct {
	DB       *database.DB
	Log      *changelog.Log
	Door     *access.Door
	Accounts *account.Accounts
	Worker   *outbox.Worker
	Sender   *mail.Sender
	// Broker is nil when there is none.
	Broker    *broker.Broker
	Secret    []byte
	PublicURL string
	// Zone is where weeks begin on Monday.
	Zone *time.Location
	// Keywords gives a week's trending words, as the public may see them now.
	Keywords func(ctx context.Context, weeksAgo, limit int) ([]Keyword, error)
}

// Mailer queues, writes out and sends the installation's letters.
type Mailer struct {
	Config
	// IsThrottled turns on the pause between digests that are sent on demand.
	IsThrottled bool

	sealer     cipher.AEAD
	signingKey []byte
	keywords   keywordMemo
}

// New adds its jobs to the worker.
func New(c Config) (*Mailer, error) {
	keys, err := hkdf.Key(sha256.New, c.Secret, nil, "pharos e-mail", 64)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(keys[:32])
	if err != nil {
		return nil, err
	}
	m := &Mailer{Config: c, signingKey: keys[32:]}
	if m.sealer, err = cipher.NewGCMWithRandomNonce(block); err != nil {
		return nil, err
	}
	digestJob.Handle(c.Worker, m.queueDigests)
	return m, nil
}
