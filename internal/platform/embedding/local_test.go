package embedding_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/platform/embedding"
	"github.com/pharos-server/pharos/internal/testenv"
)

const (
	english   = "I want to become a software engineer."
	chinese   = "我想成为一名软件工程师。"
	unrelated = "My grandmother bakes bread on Sundays."
)

// footprint is a title, tags and content.
var footprint = []string{
	"Moved from the hospital ward to a data team",
	"career change, nursing, data engineering",
	"After six years as a nurse I began to teach myself SQL on night shifts, mostly to fix the rota that nobody trusted. " +
		"The analytics team noticed and lent me a desk one day a week. I took two evening courses, failed my first " +
		"interview, and was hired at the second try to build the pipelines that report waiting times. The pay was lower " +
		"for a year, and I still miss the patients, but I have never regretted it.",
}

func open(t testing.TB, settings embedding.Settings) (*embedding.Source, embedding.Model) {
	t.Helper()
	source, err := embedding.NewSource(settings)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, source.Close()) })
	model, err := source.Model(t.Context())
	require.NoError(t, err)
	return source, model
}

func embed(t testing.TB, model embedding.Model, texts ...string) [][]float32 {
	t.Helper()
	vectors, err := model.Embed(t.Context(), texts)
	require.NoError(t, err)
	require.Len(t, vectors, len(texts))
	return vectors
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func TestDefaultModel(t *testing.T) {
	downloads := testenv.Model(t)
	source, model := open(t, embedding.Settings{Downloads: downloads})

	t.Run("gives the values that llama.cpp gives", func(t *testing.T) {
		vectors := embed(t, model, "I left nursing to become a data engineer.", chinese)
		require.Len(t, vectors[0], 384)
		assert.InDeltaSlice(t, []float32{0.06604, 0.05777, 0.00333, 0.00327, 0.05461, 0.00778}, vectors[0][:6], 5e-4)
		assert.InDeltaSlice(t, []float32{0.02753, -0.00031, 0.01455, -0.02678, -0.04435, 0.00021}, vectors[1][:6], 5e-4)
	})

	t.Run("puts Chinese near its translation", func(t *testing.T) {
		vectors := embed(t, model, chinese, english, unrelated)
		assert.Greater(t, dot(vectors[0], vectors[1]), 0.9)
		assert.Less(t, dot(vectors[0], vectors[2]), 0.2)
	})

	t.Run("gives a text the same vector in any company", func(t *testing.T) {
		texts := slices.Concat(footprint, []string{"", strings.Repeat("工程师", 7000), chinese, english})
		var calls sync.WaitGroup
		for i, packed := range embed(t, model, texts...) {
			assert.InDelta(t, 1, dot(packed, packed), 1e-5)
			calls.Go(func() {
				if single, err := model.Embed(t.Context(), texts[i:i+1]); assert.NoError(t, err) {
					assert.InDeltaSlice(t, single[0], packed, 1e-5, "text %d", i)
				}
			})
		}
		calls.Wait()
	})

	t.Run("is named by its files, wherever they are", func(t *testing.T) {
		_, same := open(t, embedding.Settings{Folder: folderWith(t, "README.md", "")})
		assert.Equal(t, model.Name(), same.Name())
		config := `{"model_type":"bert","hidden_size":384,"num_attention_heads":12,"num_hidden_layers":1}`
		_, other := open(t, embedding.Settings{Folder: folderWith(t, "config.json", config)})
		assert.NotEqual(t, model.Name(), other.Name())
	})

	t.Run("can be closed while in use", func(t *testing.T) {
		var calls, started sync.WaitGroup
		for _, texts := range [][]string{{english}, {chinese}, slices.Repeat(footprint, 3)} {
			started.Add(1)
			calls.Go(func() {
				_, err := model.Embed(t.Context(), texts)
				for started.Done(); err == nil; {
					_, err = model.Embed(t.Context(), texts)
				}
				assert.Equal(t, "the server is shutting down", embedding.Cause(err))
			})
		}
		started.Wait()
		assert.NoError(t, source.Close())
		calls.Wait()
	})
}

// folderWith links to the default model's files, but for one that it writes.
func folderWith(t *testing.T, name, content string) string {
	t.Helper()
	folder := t.TempDir()
	for _, file := range []string{"config.json", "tokenizer.json", "model.safetensors"} {
		if file != name {
			require.NoError(t, os.Symlink(filepath.Join(testenv.Model(t), embedding.DefaultModel, file), filepath.Join(folder, file)))
		}
	}
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	return folder
}

func TestOtherModelsAreRefused(t *testing.T) {
	const shape = `{"model_type":"bert","hidden_size":384,"num_attention_heads":12,`
	for _, c := range []struct{ file, content, want string }{
		{"config.json", `{"model_type":"mpnet"}`, `model_type "mpnet"`},
		{"config.json", shape + `"position_embedding_type":"relative_key"}`, "only absolute"},
		{"config.json", shape + `"num_hidden_layers":13}`, "encoder.layer.12"},
		{"config.json", shape + `"num_hidden_layers":12,"hidden_size":768}`, "by 768 values"},
		{"1_Pooling/config.json", `{"pooling_mode_cls_token":true}`, "mean pooling"},
		{"tokenizer.json", `{"model":{"type":"WordPiece","vocab":{"a":0}}}`, `"WordPiece"`},
		{"tokenizer.json", `{"model":{"type":"Unigram"},"normalizer":{"type":"Lowercase"}}`, `"Lowercase"`},
		{"model.safetensors", "version https://git-lfs.github.com/spec/v1", "Git LFS pointer"},
		{"model.safetensors", "\x1d\x00\x00\x00\x00\x00\x00\x00" + `{"a":{"data_offsets":[0,99]}}`, "lies outside"},
	} {
		t.Run(c.want, func(t *testing.T) {
			source, err := embedding.NewSource(embedding.Settings{Folder: folderWith(t, c.file, c.content)})
			require.NoError(t, err)
			_, err = source.Model(t.Context())
			assert.ErrorContains(t, err, c.want)
			assert.Equal(t, "the embedding model could not be loaded", embedding.Cause(err))
		})
	}
}

func BenchmarkGoal(b *testing.B) {
	_, model := open(b, embedding.Settings{Downloads: testenv.Model(b)})
	for b.Loop() {
		embed(b, model, english)
	}
}

func BenchmarkFootprints(b *testing.B) {
	const count = 10
	_, model := open(b, embedding.Settings{Downloads: testenv.Model(b)})
	for b.Loop() {
		embed(b, model, slices.Repeat(footprint, count)...)
	}
	b.ReportMetric(float64(count*b.N)/b.Elapsed().Seconds(), "footprints/s")
}
