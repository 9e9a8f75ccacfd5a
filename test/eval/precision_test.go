package eval

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/testenv"
)

// precision is at 8, for the questions that the settings were tuned on (the first, third and so on), and the others.
type precision struct{ tuning, heldOut, all float64 }

func precisionOf(questions []question, answer func(n int) []int64) precision {
	var hits, places [2]float64
	for n, q := range questions {
		hits[n%2] += float64(inCommon(answer(n), q.Relevant))
		places[n%2] += 8
	}
	return precision{hits[0] / places[0], hits[1] / places[1], (hits[0] + hits[1]) / (places[0] + places[1])}
}

func inCommon(a, b []int64) (count int) {
	for _, id := range a {
		if slices.Contains(b, id) {
			count++
		}
	}
	return count
}

func TestPrecision(t *testing.T) {
	careers, questions := readLines[career](t, "careers.jsonl"), readLines[question](t, "questions.jsonl")
	site, node := newSite(t, careers)
	answers := make([][]int64, len(questions))
	for n, q := range questions {
		answers[n] = ask(node.As(q.Asker), q.Goal)
	}
	ours := precisionOf(questions, func(n int) []int64 { return answers[n] })

	// Each column gives the baseline its best goal weight for those very questions.
	var best precision
	usual := newBaseline(t, node, careers, questions)
	t.Logf("%-28s tuning  held out  all", "precision at 8")
	for twentieths := 2; twentieths <= 18; twentieths++ {
		weight := float64(twentieths) / 20
		p := precisionOf(questions, func(n int) []int64 { return usual.topEight(questions[n], weight) })
		t.Logf("baseline, goal weight %.2f   %.3f   %.3f     %.3f", weight, p.tuning, p.heldOut, p.all)
		best = precision{max(best.tuning, p.tuning), max(best.heldOut, p.heldOut), max(best.all, p.all)}
	}
	t.Logf("%-28s %.3f   %.3f     %.3f", "Pharos", ours.tuning, ours.heldOut, ours.all)
	t.Logf("%-28s %.2f    %.2f      %.2f", "times the best baseline",
		ours.tuning/best.tuning, ours.heldOut/best.heldOut, ours.all/best.all)
	assert.GreaterOrEqual(t, ours.heldOut, max(0.45, 2.5*best.heldOut))
	assert.GreaterOrEqual(t, ours.all, max(0.45, 2.5*best.all))

	t.Run("Qdrant", func(t *testing.T) {
		site.Store.QdrantURL = testenv.Qdrant(t)
		other := site.Start(t)
		other.AwaitStories()
		same := 0
		for n, q := range questions {
			same += inCommon(ask(other.As(q.Asker), q.Goal), answers[n])
		}
		share := float64(same) / float64(8*len(questions))
		t.Logf("Qdrant gives %.1f%% of the exact top eight", 100*share)
		assert.GreaterOrEqual(t, share, 0.95)
	})
}
