// Package erasure deletes an account and all that the other packages hold of it.
package erasure

import (
	"context"
	"log/slog"

	enterasure "github.com/pharos-server/pharos/ent/erasure"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/outbox"
)

const (
	finishErasure outbox.Kind[closed] = "finish erasing an account"
	// graceSeconds leaves the request time to do it all itself, and outlasts the person's other requests under way.
	graceSeconds = 120
)

// Step deletes about a thousand rows of a user's, and reports whether it may have more. It can be repeated safely.
type Step = func(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error)

// Eraser deletes accounts.
type Eraser struct {
	Log      *changelog.Log
	Accounts *account.Accounts
	// Steps are each run to their end, in order.
	Steps []Step
}

// closed is an account that has been closed.
type closed struct{ UserID int64 }

// Delete closes the viewer's account and erases their data.
func (e *Eraser) Delete(ctx context.Context, viewer *access.Viewer, password string) error {
	return e.erase(ctx, viewer.ID, func(then alongside) error { return e.Accounts.Close(ctx, viewer, password, then) })
}

// DeleteAsOperator does the same to any account, even a suspended one. It checks no caller.
func (e *Eraser) DeleteAsOperator(ctx context.Context, userID int64) error {
	return e.erase(ctx, userID, func(then alongside) error { return e.Accounts.CloseAsOperator(ctx, userID, then) })
}

// alongside runs within the write that closes an account.
type alongside = func(context.Context, *changelog.Tx) error

// erase hides the person's tweets with the write that closes their account. The rest goes in short writes, so that other
// people's get their turn, and does not stop for a caller who has left. A job goes over it all again later: that finishes
// it if this node dies, and catches what a request that was already under way has written since.
func (e *Eraser) erase(ctx context.Context, userID int64, closeAccount func(alongside) error) error {
	err := closeAccount(func(ctx context.Context, tx *changelog.Tx) error {
		access.TouchErasures(tx)
		if err := tx.Erasure.Create().SetID(userID).Exec(ctx); err != nil {
			return err
		}
		return finishErasure.AddFor(ctx, tx, tx.Now+graceSeconds, closed{userID})
	})
	if err != nil {
		return err
	}
	if err = e.runSteps(context.WithoutCancel(ctx), userID); err != nil {
		slog.WarnContext(ctx, "an erasure was cut short, and is left to the worker", "user", userID, "error", err)
	}
	return err
}

// HandleJobs has the worker finish erasures.
func (e *Eraser) HandleJobs(worker *outbox.Worker) {
	finishErasure.HandleInSteps(worker, func(ctx context.Context, account closed) error {
		if err := e.runSteps(ctx, account.UserID); err != nil {
			return err
		}
		return e.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
			access.TouchErasures(tx)
			_, err := tx.Erasure.Delete().Where(enterasure.ID(account.UserID)).Exec(ctx)
			return err
		})
	})
}

func (e *Eraser) runSteps(ctx context.Context, userID int64) (err error) {
	for _, step := range e.Steps {
		for more := true; more; {
			more, err = changelog.WriteFor(ctx, e.Log, func(ctx context.Context, tx *changelog.Tx) (bool, error) {
				return step(ctx, tx, userID)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
