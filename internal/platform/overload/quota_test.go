package overload

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAQuotaBoundsWhatEachKeyHolds(t *testing.T) {
	quota := NewQuota[string](10)
	hold := func(key string, n int64) func() {
		release, ok := quota.Hold(key, n)
		require.True(t, ok)
		return release
	}
	first, other := hold("ada", 7), hold("bob", 10)
	_, ok := quota.Hold("ada", 4)
	assert.False(t, ok)
	second := hold("ada", 3) // the refusal counted nothing

	first()
	hold("ada", 7)()
	second()
	other()
	assert.Empty(t, quota.held)
}

func TestAQuotaOfZeroRefusesNothing(t *testing.T) {
	_, ok := NewQuota[string](0).Hold("ada", 1<<40)
	assert.True(t, ok)
}
