package email

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/letter"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/internal/platform/broker"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const (
	// sendersAtOnce is how many letters one process sends at a time.
	sendersAtOnce = 8
	// handedAtOnce is how many go to the broker in one step.
	handedAtOnce = 500
	// claimSeconds is how long other workers leave alone what one has taken.
	claimSeconds = 120
	// brokerPatience is how many seconds a letter is with the broker before it may be thought lost. It exceeds every delay.
	brokerPatience = 3600
)

// Dispatch is the worker's part: it hands the letters that are due to the broker or, with none, sends them.
func (m *Mailer) Dispatch(ctx context.Context) error {
	if err := m.recall(ctx); err != nil {
		return err
	}
	step := m.sendSome
	if m.Broker != nil {
		step = m.handOverSome
	}
	for {
		if found, err := m.DB.Client.Letter.Query().Where(due(waiting)).Exist(ctx); !found || err != nil {
			return err
		}
		if err := step(ctx); err != nil {
			return err
		}
	}
}

// Deliver is the mailer's part: it sends what the broker brings, until ctx ends or there is an outage. With no broker
// it is Dispatch.
func (m *Mailer) Deliver(ctx context.Context) error {
	if m.Broker == nil {
		return m.Dispatch(ctx)
	}
	return m.Broker.Consume(ctx, sendersAtOnce, m.deliver)
}

func due(state int) predicate.Letter {
	return letter.And(letter.State(state), letter.DueTimeLTE(time.Now().Unix()))
}

// recall takes back letters that are overdue although the broker's queue is empty, or there is a broker no longer.
func (m *Mailer) recall(ctx context.Context) error {
	ids, err := m.DB.Client.Letter.Query().Where(due(queued)).Limit(handedAtOnce).IDs(ctx)
	if len(ids) == 0 || err != nil {
		return err
	}
	if m.Broker != nil {
		if backlog, err := m.Broker.Backlog(ctx); backlog > 0 || err != nil {
			return err
		}
	}
	return m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return tx.Letter.Update().Where(letter.IDIn(ids...), due(queued)).SetState(waiting).Exec(ctx)
	})
}

func (m *Mailer) sendSome(ctx context.Context) error {
	rows, err := m.claim(ctx, sendersAtOnce)
	if err != nil {
		return err
	}
	var senders errgroup.Group
	for _, row := range rows {
		senders.Go(func() error {
			if _, err := m.deliver(ctx, row.ID); err != nil {
				return errors.Join(err, m.release(ctx, row))
			}
			return nil
		})
	}
	return senders.Wait()
}

func (m *Mailer) handOverSome(ctx context.Context) error {
	// Asking first keeps an outage from taking the write lock, and tasks from going to a queue that was deleted.
	if _, err := m.Broker.Backlog(ctx); err != nil {
		return err
	}
	rows, err := m.claim(ctx, handedAtOnce)
	if len(rows) == 0 || err != nil {
		return err
	}
	tasks := make([]broker.Task, len(rows))
	for i, row := range rows {
		tasks[i] = broker.Task{ID: row.ID, Urgent: kind(row.Kind).isLink()}
	}
	if err := m.Broker.Enqueue(ctx, tasks); err != nil {
		return errors.Join(err, m.release(ctx, rows...))
	}
	return m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return stillWaiting(tx, rows).SetState(queued).SetDueTime(tx.Now + brokerPatience).Exec(ctx)
	})
}

// claim takes the letters that have been due for longest, and gives them as they were.
func (m *Mailer) claim(ctx context.Context, limit int) ([]*ent.Letter, error) {
	return changelog.WriteFor(ctx, m.Log, func(ctx context.Context, tx *changelog.Tx) ([]*ent.Letter, error) {
		rows, err := tx.Letter.Query().Where(due(waiting)).Order(letter.ByDueTime(), letter.ByID()).Limit(limit).All(ctx)
		if len(rows) == 0 || err != nil {
			return nil, err
		}
		return rows, stillWaiting(tx, rows).SetDueTime(tx.Now + claimSeconds).Exec(ctx)
	})
}

// release puts claimed letters back at the front.
func (m *Mailer) release(ctx context.Context, rows ...*ent.Letter) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	return m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return stillWaiting(tx, rows).SetDueTime(rows[0].DueTime).Exec(ctx)
	})
}

func stillWaiting(tx *changelog.Tx, rows []*ent.Letter) *ent.LetterUpdate {
	return tx.Letter.Update().Where(letter.IDIn(idsOf(rows)...), letter.State(waiting))
}
