package email

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/letter"
	"github.com/pharos-server/pharos/internal/platform/broker"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/mail"
)

const (
	// maxRefusals is how often a server may put a letter off. Outages do not count.
	maxRefusals = 8
	// maxErrorLength fits the column.
	maxErrorLength = 250
	recordTimeout  = 10 * time.Second
)

// deliver makes one attempt at a letter, and records how it went. An error is an outage, which leaves the letter as it was.
func (m *Mailer) deliver(ctx context.Context, id int64) (broker.Outcome, error) {
	row, err := m.DB.Client.Letter.Query().Where(letter.ID(id), letter.StateNEQ(failed)).Only(ctx)
	if ent.IsNotFound(err) {
		return broker.Outcome{}, nil // a repeat, or one that was withdrawn
	} else if err != nil {
		return broker.Outcome{}, err
	}
	message, err := m.compose(ctx, row)
	if err == nil {
		err = m.Sender.Send(ctx, message)
	}

	// A shutdown must not leave a letter sent but still in the outbox.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	if refusal, refused := errors.AsType[*mail.Refusal](err); refused {
		return m.recordRefusal(ctx, row, refusal)
	}
	if err != nil && !errors.Is(err, errMoot) {
		return broker.Outcome{}, err
	}
	return broker.Outcome{}, m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		_, err := remove(ctx, tx, letter.ID(id))
		return err
	})
}

func (m *Mailer) recordRefusal(ctx context.Context, row *ent.Letter, refusal *mail.Refusal) (broker.Outcome, error) {
	outcome := broker.Outcome{Dead: refusal.Permanent || row.Refusals+1 >= maxRefusals}
	if !outcome.Dead {
		outcome.RetryAfter = broker.Delays[min(row.Refusals, len(broker.Delays)-1)]
	}
	// The server's words name the address, so they are kept with the letter, and go when it does.
	slog.WarnContext(ctx, "a letter was refused; see `pharos mail list`", "letter", row.ID, "failed", outcome.Dead)
	cause := []rune(refusal.Error())
	return outcome, m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		update := tx.Letter.Update().Where(letter.ID(row.ID)).
			AddRefusals(1).SetLastError(string(cause[:min(len(cause), maxErrorLength)]))
		switch {
		case outcome.Dead:
			update.SetState(failed)
		case m.Broker != nil:
			update.SetState(queued).SetDueTime(tx.Now + brokerPatience)
		default:
			update.SetState(waiting).SetDueTime(tx.Now + int64(outcome.RetryAfter.Seconds()))
		}
		return update.Exec(ctx)
	})
}
