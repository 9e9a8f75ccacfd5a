package embedding_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/platform/embedding"
)

func TestRealService(t *testing.T) {
	address := os.Getenv("PHAROS_TEST_EMBEDDING_URL")
	if address == "" {
		t.Skip("needs a real embedding service, such as llama-server --embeddings; set PHAROS_TEST_EMBEDDING_URL")
	}
	_, model := open(t, embedding.Settings{
		URL: address, Model: os.Getenv("PHAROS_TEST_EMBEDDING_MODEL"), Key: os.Getenv("PHAROS_TEST_EMBEDDING_KEY"),
	})
	assert.NotEmpty(t, model.Name())

	// More than one batch, with a blank text and one of more tokens than a small model takes.
	first := []string{english, "I hope to work as a programmer.", unrelated, "", strings.Repeat("鼠牛虎兔龙蛇", 3000)}
	vectors := embed(t, model, slices.Concat(first, slices.Repeat(footprint, 12), []string{english})...)
	for _, vector := range vectors {
		assert.InDelta(t, 1, dot(vector, vector), 1e-5)
	}
	assert.Greater(t, dot(vectors[0], vectors[1]), dot(vectors[0], vectors[2]))
	assert.InDelta(t, 1, dot(vectors[0], vectors[len(vectors)-1]), 1e-3)
}
