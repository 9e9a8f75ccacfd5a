// Package outbox carries out work that must follow a write. A job is stored in the write's own transaction, so it
// exists exactly if the write does. It also keeps the turns of recurring work, so that one node takes each.
package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/job"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	maxBackOff = 10 * time.Minute
	// leaseSeconds is how long other nodes leave a job of many writes to the one that has begun it.
	leaseSeconds = 120
)

// Kind names a sort of job, and the type of its payload.
type Kind[P any] string

// Add stores a job.
func (k Kind[P]) Add(ctx context.Context, tx *changelog.Tx, payload P) error {
	return k.AddFor(ctx, tx, 0, payload)
}

// AddFor stores a job that is not to be done before a Unix time.
func (k Kind[P]) AddFor(ctx context.Context, tx *changelog.Tx, due int64, payload P) error {
	encoded, err := json.Marshal(payload)
	if err != nil {
		return err
	}
	return tx.Job.Create().SetKind(string(k)).SetPayload(string(encoded)).SetDueTime(due).Exec(ctx)
}

// Handle says what does jobs of this kind. It runs in the write that deletes the job, so it takes effect once however
// many nodes try; a long job does a small part and adds a job for the rest. Call Handle before the worker starts.
func (k Kind[P]) Handle(w *Worker, handle func(context.Context, *changelog.Tx, P) error) {
	k.register(w, func(ctx context.Context, next *ent.Job, payload P) error {
		return w.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
			if claimed, err := tx.Job.Delete().Where(job.ID(next.ID)).Exec(ctx); claimed == 0 || err != nil {
				return err
			}
			return handle(ctx, tx, payload)
		})
	})
}

// HandleInSteps is Handle for a job that makes writes of its own, with long reads between them. The job stays until it
// has succeeded, so it must be safe to repeat, even at the same time.
func (k Kind[P]) HandleInSteps(w *Worker, handle func(context.Context, P) error) {
	k.register(w, func(ctx context.Context, next *ent.Job, payload P) error {
		claimed, err := changelog.WriteFor(ctx, w.log, func(ctx context.Context, tx *changelog.Tx) (int, error) {
			return tx.Job.Update().Where(job.ID(next.ID), job.DueTime(next.DueTime)).SetDueTime(tx.Now + leaseSeconds).Save(ctx)
		})
		if claimed == 0 || err != nil {
			return err
		}
		if err := handle(ctx, payload); err != nil {
			return err
		}
		return w.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
			_, err := tx.Job.Delete().Where(job.ID(next.ID)).Exec(ctx)
			return err
		})
	})
}

func (k Kind[P]) register(w *Worker, do func(context.Context, *ent.Job, P) error) {
	w.handlers[string(k)] = func(ctx context.Context, next *ent.Job) error {
		var payload P
		if err := json.Unmarshal([]byte(next.Payload), &payload); err != nil {
			return err
		}
		return do(ctx, next, payload)
	}
}

// Worker does stored jobs.
type Worker struct {
	db       *database.DB
	log      *changelog.Log
	handlers map[string]func(context.Context, *ent.Job) error
}

// NewWorker makes a worker that knows no kind of job yet.
func NewWorker(db *database.DB, log *changelog.Log) *Worker {
	return &Worker{db: db, log: log, handlers: map[string]func(context.Context, *ent.Job) error{}}
}

// Drain does jobs until none is due. One that fails is tried again later, at growing intervals.
func (w *Worker) Drain(ctx context.Context) error {
	for {
		due, err := w.db.Client.Job.Query().Where(job.DueTimeLTE(time.Now().Unix())).
			Order(job.ByDueTime(), job.ByID()).Limit(100).All(ctx)
		if err != nil || len(due) == 0 {
			return err
		}
		for _, next := range due {
			if failure := w.do(ctx, next); failure != nil {
				if err := w.postpone(ctx, next); err != nil {
					return errors.Join(failure, err)
				}
				slog.ErrorContext(ctx, "job failed", "kind", next.Kind, "id", next.ID, "error", failure)
			}
		}
	}
}

func (w *Worker) do(ctx context.Context, next *ent.Job) error {
	handle, known := w.handlers[next.Kind]
	if !known {
		return fmt.Errorf("this version has no handler for %q", next.Kind)
	}
	return handle(ctx, next)
}

func (w *Worker) postpone(ctx context.Context, failed *ent.Job) error {
	due := time.Now().Add(min(time.Second<<min(failed.Failures, 20), maxBackOff))
	return w.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return tx.Job.Update().Where(job.ID(failed.ID)).AddFailures(1).SetDueTime(due.Unix()).Exec(ctx)
	})
}
