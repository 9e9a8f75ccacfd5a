package tweet

import (
	"context"

	"github.com/pharos-server/pharos/internal/platform/outbox"
)

// HandleJobs has the worker finish long changes that were cut short, and do what requests leave to it.
func (t *Tweets) HandleJobs(worker *outbox.Worker) {
	finishRemoval.HandleInSteps(worker, func(ctx context.Context, seq int64) error { return t.removeThread(ctx, seq, 0, nil) })
	finishOpening.HandleInSteps(worker, t.finishOpening)
	tellEditHeirs.HandleInSteps(worker, t.tellEditHeirs)
	prunePlaceholders.Handle(worker, t.pruneAbove)
	recountBlocked.Handle(worker, t.recountBlocked)
}
