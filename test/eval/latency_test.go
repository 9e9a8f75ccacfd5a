package eval

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/testenv"
)

// grow adds people until there are so many footprints. Each has one career's titles, with descriptions from any other.
func grow(careers []career, footprints int) []career {
	random := rand.New(rand.NewPCG(1, 2))
	originals, lastID := len(careers), int64(0)
	for _, c := range careers {
		footprints, lastID = footprints-len(c.Steps), max(lastID, c.ID)
	}
	for footprints > 0 {
		lastID++
		made := career{ID: lastID, Steps: slices.Clone(careers[random.IntN(originals)].Steps)}
		for i := range made.Steps {
			other := careers[random.IntN(originals)].Steps
			made.Steps[i].Description = other[random.IntN(len(other))].Description
		}
		careers, footprints = append(careers, made), footprints-len(made.Steps)
	}
	return careers
}

// BenchmarkRoleModels times one caller after another over HTTP, the embedding of the goal included.
func BenchmarkRoleModels(b *testing.B) {
	careers, questions := readLines[career](b, "careers.jsonl"), readLines[question](b, "questions.jsonl")
	site, node := newSite(b, grow(careers, 100_000))
	var askers []*apptest.Client
	for _, q := range questions {
		askers = append(askers, node.As(q.Asker))
	}
	measure := func(b *testing.B, node *apptest.Node) {
		started := time.Now()
		node.AwaitStories()
		ask(askers[0].For(b).On(node), questions[0].Goal)
		filling := time.Since(started)
		var times []time.Duration
		for n := 0; b.Loop(); n = (n + 1) % len(questions) {
			started := time.Now()
			require.Len(b, ask(askers[n].For(b).On(node), questions[n].Goal), 8)
			times = append(times, time.Since(started))
		}
		slices.Sort(times)
		b.ReportMetric(filling.Seconds(), "first-s")
		b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
		b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
	}
	b.Run("exact", func(b *testing.B) { measure(b, node) })
	b.Run("qdrant", func(b *testing.B) {
		site.Store.QdrantURL = testenv.Qdrant(b)
		measure(b, site.Start(b))
	})
}
