package changelog_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/secret"
	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

var errRefused = errors.New("refused")

// together queues writes, in order, behind one that waits for them, so that they share the next commit.
func together(t *testing.T, a *app.App, writes ...write) []error {
	errs := make([]error, len(writes))
	var written sync.WaitGroup
	require.NoError(t, a.Log.Write(t.Context(), func(context.Context, *changelog.Tx) error {
		for n, queued := range writes {
			written.Go(func() { errs[n] = a.Log.Write(t.Context(), queued) })
			for a.Log.Queued() <= n {
				time.Sleep(time.Millisecond)
			}
		}
		return nil
	}))
	written.Wait()
	return errs
}

// adds holds a row back, and then does the rest of a write.
func adds(name string, rest ...write) write {
	return func(ctx context.Context, tx *changelog.Tx) error {
		tx.InsertValues("secrets (name, value)", name, "added")
		for _, step := range rest {
			if err := step(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	}
}

func refuses(context.Context, *changelog.Tx) error { return errRefused }

func sees(names ...string) write {
	return func(ctx context.Context, tx *changelog.Tx) error {
		if count, err := tx.Secret.Query().Where(secret.NameIn(names...)).Count(ctx); count != len(names) {
			return errors.Join(fmt.Errorf("found %d of %v", count, names), err)
		}
		return nil
	}
}

func added(t *testing.T, a *app.App) []string {
	return a.DB.Client.Secret.Query().Where(secret.Value("added")).Select(secret.FieldName).StringsX(t.Context())
}

func TestWritesThatShareACommitShareTheirInserts(t *testing.T) {
	t.Parallel()
	a := apptest.NewSite(t).Open(t)
	statements := func(names ...string) int64 {
		var writes []write
		for _, name := range names {
			writes = append(writes, adds(name))
		}
		before := a.DB.Statements()
		require.NoError(t, errors.Join(together(t, a, writes...)...))
		return a.DB.Statements() - before
	}
	assert.Equal(t, statements("a"), statements("b", "c", "d", "e"))
	assert.ElementsMatch(t, []string{"a", "b", "c", "d", "e"}, added(t, a))
}

func TestHeldRowsAreReadBackAndUndoneLikeAnyOthers(t *testing.T) {
	t.Parallel()
	a := apptest.NewSite(t).Open(t)
	errs := together(t, a,
		adds("a"), adds("never sent", refuses), adds("b"), adds("sent", sees("a", "b", "sent"), refuses),
		adds("c"), adds("sent too", sees("c"), adds("held again"), refuses), adds("d", sees("a", "b", "c", "d")))
	assert.Equal(t, []error{nil, errRefused, nil, errRefused, nil, errRefused, nil}, errs)
	assert.ElementsMatch(t, []string{"a", "b", "c", "d"}, added(t, a))
}

func TestARowWaitsPastOtherTablesStatementsAndOutlivesALaterRefusal(t *testing.T) {
	t.Parallel()
	a := apptest.NewSite(t).Open(t)
	elsewhere := func(ctx context.Context, tx *changelog.Tx) error { return tx.Job.Update().SetDueTime(1).Exec(ctx) }
	errs := together(t, a, adds("a", elsewhere), adds("undone", elsewhere, sees("a", "undone"), refuses),
		adds("b"), adds("undone too", elsewhere, refuses), adds("c", elsewhere))
	assert.Equal(t, []error{nil, errRefused, nil, errRefused, nil}, errs)
	assert.ElementsMatch(t, []string{"a", "b", "c"}, added(t, a))
}

func TestARowThatTheDatabaseRefusesFailsOnlyItsOwnWrite(t *testing.T) {
	t.Parallel()
	for name, last := range map[string]write{"at the commit": adds("c"), "in a later write": adds("c", sees("c"))} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := apptest.NewSite(t).Open(t)
			errs := together(t, a, adds("a"), adds("b", adds("a")), last)
			require.Error(t, errs[1])
			require.NoError(t, errors.Join(errs[0], errs[2]))
			assert.ElementsMatch(t, []string{"a", "c"}, added(t, a))
		})
	}
}
