package outbox_test

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/secret"
	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/outbox"
)

const note outbox.Kind[string] = "note"

func store(ctx context.Context, tx *changelog.Tx, name string) error {
	return tx.Secret.Create().SetName(name).SetValue("done").Exec(ctx)
}

func add(t *testing.T, node *app.App, name string, outcome error) {
	t.Helper()
	err := node.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		return errors.Join(note.Add(ctx, tx, name), outcome)
	})
	require.ErrorIs(t, err, outcome)
}

func done(t *testing.T, node *app.App) []string {
	return node.DB.Client.Secret.Query().Where(secret.Value("done")).Select(secret.FieldName).StringsX(t.Context())
}

func TestAJobIsDoneOnceAndOnlyIfItsWriteCommitted(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	nodes := []*app.App{site.Open(t), site.Open(t)}
	add(t, nodes[0], "first", nil)
	add(t, nodes[0], "undone", errors.New("refused"))
	add(t, nodes[1], "second", nil)

	var workers sync.WaitGroup
	for _, node := range nodes {
		note.Handle(node.Worker, store)
		workers.Go(func() { assert.NoError(t, node.Worker.Drain(t.Context())) })
	}
	workers.Wait()
	assert.ElementsMatch(t, []string{"first", "second"}, done(t, nodes[0]))
	assert.Zero(t, nodes[0].DB.Client.Job.Query().CountX(t.Context()))
}

func TestAFailedJobIsKeptAndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	node := apptest.NewSite(t).Open(t)
	add(t, node, "failing", nil)
	add(t, node, "sound", nil)
	note.Handle(node.Worker, func(ctx context.Context, tx *changelog.Tx, name string) error {
		if err := store(ctx, tx, name); err != nil || name == "sound" {
			return err
		}
		return errors.New("failed after writing")
	})
	require.NoError(t, node.Worker.Drain(t.Context()))
	assert.Equal(t, []string{"sound"}, done(t, node))

	note.Handle(node.Worker, store)
	node.DB.Writer.Job.Update().SetDueTime(0).ExecX(t.Context())
	require.NoError(t, node.Worker.Drain(t.Context()))
	assert.ElementsMatch(t, []string{"failing", "sound"}, done(t, node))
}
