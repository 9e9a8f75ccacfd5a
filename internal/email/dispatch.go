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
func (p *Post) Dispatch(ctx context.Context) error {
	if err := p.recall(ctx); err != nil {
		return err
	}
	step := p.sendSome
	if p.Broker != nil {
		step = p.handOverSome
	}
	for {
		if found, err := p.DB.Client.Letter.Query().Where(due(waiting)).Exist(ctx); !found || err != nil {
			return err
		}
		if err := step(ctx); err != nil {
			return err
		}
	}
}

// Deliver is the mailer's part: it sends what the broker brings, until ctx ends or there is an outage. With no broker
// it is Dispatch.
func (p *Post) Deliver(ctx context.Context) error {
	if p.Broker == nil {
		return p.Dispatch(ctx)
	}
	return p.Broker.Consume(ctx, sendersAtOnce, p.deliver)
}

func due(state int) predicate.Letter {
	return letter.And(letter.State(state), letter.DueTimeLTE(time.Now().Unix()))
}

// recall takes back letters that are overdue although the broker's queue is empty, or there is a broker no longer.
func (p *Post) recall(ctx context.Context) error {
	ids, err := p.DB.Client.Letter.Query().Where(due(queued)).Limit(handedAtOnce).IDs(ctx)
	if len(ids) == 0 || err != nil {
		return err
	}
	if p.Broker != nil {
		if backlog, err := p.Broker.Backlog(ctx); backlog > 0 || err != nil {
			return err
		}
	}
	return p.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return tx.Letter.Update().Where(letter.IDIn(ids...), due(queued)).SetState(waiting).Exec(ctx)
	})
}

func (p *Post) sendSome(ctx context.Context) error {
	rows, err := p.claim(ctx, sendersAtOnce)
	if err != nil {
		return err
	}
	var senders errgroup.Group
	for _, row := range rows {
		senders.Go(func() error {
			if _, err := p.deliver(ctx, row.ID); err != nil {
				return errors.Join(err, p.release(ctx, row))
			}
			return nil
		})
	}
	return senders.Wait()
}

func (p *Post) handOverSome(ctx context.Context) error {
	// Asking first keeps an outage from taking the write lock, and tasks from going to a queue that was deleted.
	if _, err := p.Broker.Backlog(ctx); err != nil {
		return err
	}
	rows, err := p.claim(ctx, handedAtOnce)
	if len(rows) == 0 || err != nil {
		return err
	}
	tasks := make([]broker.Task, len(rows))
	for i, row := range rows {
		tasks[i] = broker.Task{ID: row.ID, Urgent: kind(row.Kind).isLink()}
	}
	if err := p.Broker.Enqueue(ctx, tasks); err != nil {
		return errors.Join(err, p.release(ctx, rows...))
	}
	return p.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return stillWaiting(tx, rows).SetState(queued).SetDueTime(tx.Now + brokerPatience).Exec(ctx)
	})
}

// claim takes the letters that have been due for longest, and gives them as they were.
func (p *Post) claim(ctx context.Context, limit int) ([]*ent.Letter, error) {
	return changelog.WriteFor(ctx, p.Log, func(ctx context.Context, tx *changelog.Tx) ([]*ent.Letter, error) {
		rows, err := tx.Letter.Query().Where(due(waiting)).Order(letter.ByDueTime(), letter.ByID()).Limit(limit).All(ctx)
		if len(rows) == 0 || err != nil {
			return nil, err
		}
		return rows, stillWaiting(tx, rows).SetDueTime(tx.Now + claimSeconds).Exec(ctx)
	})
}

// release puts claimed letters back at the front.
func (p *Post) release(ctx context.Context, rows ...*ent.Letter) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	return p.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return stillWaiting(tx, rows).SetDueTime(rows[0].DueTime).Exec(ctx)
	})
}

func stillWaiting(tx *changelog.Tx, rows []*ent.Letter) *ent.LetterUpdate {
	return tx.Letter.Update().Where(letter.IDIn(idsOf(rows)...), letter.State(waiting))
}
