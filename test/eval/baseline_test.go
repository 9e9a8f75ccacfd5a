package eval

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/vector"
)

// baseline is the usual way to do this, with the same model. Each window of four footprints is one weighted sum, the
// goal is blended into the asker's latest window, and people are ranked by their nearest window. The careers have no
// profiles, answers or hashtags, so those terms are left out.
type baseline struct {
	windows map[int64][][]float32
	goals   map[string][]float32
}

const titleWeight, contentWeight, windowLength = 0.2, 0.05, 4

func newBaseline(t *testing.T, node *apptest.Node, careers []career, questions []question) baseline {
	model, err := node.App.Matcher.Models.Model(t.Context())
	require.NoError(t, err)
	b := baseline{windows: map[int64][][]float32{}, goals: map[string][]float32{}}
	for _, c := range careers {
		var texts []string
		for _, step := range c.Steps {
			texts = append(texts, strings.TrimSpace(step.Title), strings.TrimSpace(step.Description))
		}
		texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" })
		known, err := node.App.Matcher.Embed(t.Context(), model, map[int64][]string{c.ID: texts}, true)
		require.NoError(t, err)
		for start := range max(1, len(c.Steps)-windowLength+1) {
			var sum []float32
			for _, step := range c.Steps[start:min(start+windowLength, len(c.Steps))] {
				sum = mix(1, sum, titleWeight, known[strings.TrimSpace(step.Title)])
				sum = mix(1, sum, contentWeight, known[strings.TrimSpace(step.Description)])
			}
			b.windows[c.ID] = append(b.windows[c.ID], mix(1/math.Sqrt(float64(vector.Dot(sum, sum))), sum, 0, nil))
		}
	}
	for _, q := range questions {
		goal, err := model.Embed(t.Context(), []string{q.Goal})
		require.NoError(t, err)
		b.goals[q.Goal] = goal[0]
	}
	return b
}

func (b baseline) topEight(q question, goalWeight float64) []int64 {
	own := b.windows[q.Asker]
	query := mix(1-goalWeight, own[len(own)-1], goalWeight, b.goals[q.Goal])
	var people []int64
	nearest := map[int64]float32{}
	for id, windows := range b.windows {
		if nearest[id] = -2; id != q.Asker {
			people = append(people, id)
		}
		for _, window := range windows {
			nearest[id] = max(nearest[id], vector.Dot(query, window))
		}
	}
	slices.SortFunc(people, func(x, y int64) int { return cmp.Or(cmp.Compare(nearest[y], nearest[x]), cmp.Compare(x, y)) })
	return people[:8]
}

// mix is a weighted sum of two vectors, either of which may be nil.
func mix(aWeight float64, a []float32, bWeight float64, b []float32) []float32 {
	sum := make([]float32, max(len(a), len(b)))
	for i, value := range a {
		sum[i] += float32(aWeight) * value
	}
	for i, value := range b {
		sum[i] += float32(bWeight) * value
	}
	return sum
}
