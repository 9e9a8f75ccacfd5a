package email_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/email"
)

func TestAWeeklyDigestThatCouldNotBeStoredIsStillDue(t *testing.T) {
	w := newTown(t, 1)
	w.App.Mailer.Keywords = func(context.Context, int, int) ([]email.Keyword, error) {
		return []email.Keyword{{Word: "boat", Count: 2}}, nil
	}
	rename := func(clause string) {
		_, err := w.App.DB.Writer.ExecContext(t.Context(), "ALTER TABLE "+clause)
		require.NoError(t, err)
	}
	rename("jobs RENAME TO jobs_away")
	require.Error(t, w.App.Mailer.SendWeeklyDigest(t.Context()))
	rename("jobs_away RENAME TO jobs")

	for range 2 {
		require.NoError(t, w.App.Mailer.SendWeeklyDigest(t.Context()))
	}
	assert.Contains(t, w.sendOne().text, "boat")
}
