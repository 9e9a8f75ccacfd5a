package email

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheNextDigestIsOnMondayMorning(t *testing.T) {
	for now, want := range map[string]string{
		"2027-01-03T23:59:00+08:00": "2027-01-04T08:00:00+08:00",
		"2027-01-04T07:59:59+08:00": "2027-01-04T08:00:00+08:00",
		"2027-01-04T08:00:00+08:00": "2027-01-11T08:00:00+08:00",
		"2026-12-29T00:00:00Z":      "2027-01-04T08:00:00Z",
	} {
		parsed, err := time.Parse(time.RFC3339, now)
		require.NoError(t, err)
		assert.Equal(t, want, nextDigest(parsed).Format(time.RFC3339), now)
	}
}
