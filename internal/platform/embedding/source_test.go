package embedding

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBadSettings(t *testing.T) {
	for _, settings := range []Settings{
		{},
		{URL: "secret:8080"},
		{URL: "http://user:secret@[host"},
		{URL: "http://host", Folder: "models"},
		{URL: "http://host", Key: "secret\nsecret"},
		{URL: "http://host", Model: strings.Repeat("m", maxNameBytes+1)},
		{Downloads: "models", Key: "secret"},
	} {
		_, err := NewSource(settings)
		require.Error(t, err, "%+v", settings)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestLoadingOutlivesItsCallerUntilClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loads := 0
		source := &Source{load: func(ctx context.Context, report func(string)) (*model, error) {
			loads++
			(&progress{report: report, total: 100}).advance(37)
			<-ctx.Done()
			return nil, ctx.Err()
		}}
		for range 2 {
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			_, err := source.Model(ctx)
			cancel()
			assert.ErrorIs(t, err, context.DeadlineExceeded)
			assert.Equal(t, "the embedding model is being downloaded: 37%", Cause(err))
		}
		require.NoError(t, source.Close())
		assert.Equal(t, 1, loads)
		_, err := source.Model(t.Context())
		assert.ErrorIs(t, err, errClosed)
	})
}

func TestFailureIsRememberedAndThenTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loads := 0
		source := &Source{load: func(context.Context, func(string)) (*model, error) {
			loads++
			panic("in /some/path")
		}}
		for i, wait := range []time.Duration{0, retryAfter - 1, 1} {
			time.Sleep(wait)
			found, err := source.Model(t.Context())
			assert.Nil(t, found)
			assert.Equal(t, causeLoad, Cause(err))
			assert.Equal(t, []int{1, 1, 2}[i], loads)
		}
	})
}

func TestCauseHidesUnknownErrors(t *testing.T) {
	assert.Equal(t, "the embedding model failed", Cause(errors.New("read /some/path")))
}

// stuckEngine announces each batch and never finishes it.
type stuckEngine chan []string

func (e stuckEngine) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	e <- texts
	<-ctx.Done()
	return nil, ctx.Err()
}

func (stuckEngine) Close() error { return nil }

func TestShortCallsPassLongOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		engine := make(stuckEngine, 10)
		m := newModel("stuck", 1, engine, 1)
		long, short := slices.Repeat([]string{"footprint"}, 100), []string{"goal"}
		for _, texts := range [][]string{long, long, short, short} {
			go func() {
				_, err := m.Embed(t.Context(), texts)
				assert.ErrorIs(t, err, errClosed)
			}()
			synctest.Wait()
		}
		require.Len(t, engine, 2, "one batch a lane")
		assert.Equal(t, long[:batchTexts], <-engine)
		assert.Equal(t, short, <-engine)
		assert.NoError(t, m.close())
	})
}
