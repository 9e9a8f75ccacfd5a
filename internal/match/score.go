package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/pharos-server/pharos/internal/platform/vector"
)

const (
	// centring is how much of the mean story is taken out of every vector. What all footprints share says nothing of
	// who is alike. priorSteps keeps a few footprints from being taken for the mean of everything.
	centring, priorSteps = 0.8, 20
	// neighbours is how many people's nearest footprints sharpen a query, by sharpening. One that is less near than the
	// best by spread counts for a third as much.
	neighbours, sharpening, spread = 20, 2, 0.1
	// contrast is how much of the goal is taken out of the present, and the reverse.
	contrast = 0.15
	// softness rounds off the floor under a likeness, so that weak matches still have an order.
	softness = 0.05
	// anyStart is what a start that is nothing like the present is worth. Where nobody began as the asker did, those who
	// reached the goal come first.
	anyStart = 0.1
)

// blend is a weighted sum of vectors. Nil vectors are passed over.
type blend []float32

func (b blend) plus(weight float64, v []float32) blend {
	if v == nil || weight == 0 {
		return b
	}
	if b == nil {
		b = make(blend, len(v))
	}
	for i, value := range v {
		b[i] += float32(weight) * value
	}
	return b
}

// unit has length 1, or is nil if the blend has no direction.
func (b blend) unit() []float32 {
	length := math.Sqrt(float64(vector.Dot(b, b)))
	if length < 1e-6 {
		return nil
	}
	return blend(nil).plus(1/length, b)
}

func blendOf(v []float32) blend { return blend(nil).plus(1, v) }

// space is where likeness is measured. Its origin is nil while there are no stories.
type space struct{ origin []float32 }

func (s space) centred(v []float32) []float32 {
	if centred := blendOf(v).plus(-1, s.origin).unit(); centred != nil {
		return centred
	}
	return v
}

// sharpened moves a query towards the footprints nearest to it. That turns a wish into the words that people who have
// done it use. It moves little if nothing is near.
func sharpened(query []float32, nearest [][]float32) []float32 {
	if len(nearest) == 0 {
		return query
	}
	best := float64(vector.Dot(query, nearest[0]))
	var theirs blend
	for _, v := range nearest {
		theirs = theirs.plus(math.Exp((float64(vector.Dot(query, v))-best)/spread), v)
	}
	return blendOf(query).plus(sharpening*max(best, 0), theirs.unit()).unit()
}

// wish is where an asker is, which may be unknown, and where they want to be.
type wish struct{ present, goal []float32 }

func (w wish) contrasted() wish {
	if w.present == nil {
		return w
	}
	return wish{present: blendOf(w.present).plus(-contrast, w.goal).unit(), goal: blendOf(w.goal).plus(-contrast, w.present).unit()}
}

func (w wish) queries() [][]float32 {
	return slices.DeleteFunc([][]float32{w.present, w.goal}, func(v []float32) bool { return v == nil })
}

// stretch is the steps of a story from one to another, and how well they match. A score of zero is no match.
type stretch struct {
	score    float64
	from, to int
}

// bestStretch scores an earlier step's likeness to the present times a later one's to the goal. Of equals it takes the
// shortest.
func (w wish) bestStretch(steps []step) (best stretch) {
	var start stretch
	for i, s := range steps {
		if score := start.score * likeness(w.goal, s.vector); score > best.score {
			best = stretch{score: score, from: start.from, to: i}
		}
		if score := anyStart + (1-anyStart)*likeness(w.present, s.vector); score >= start.score {
			start = stretch{score: score, from: i}
		}
	}
	return best
}

// nearestStep is the one step that is most like a query.
func nearestStep(query []float32, steps []step) (best stretch) {
	for i, s := range steps {
		if score := likeness(query, s.vector); score > best.score {
			best = stretch{score: score, from: i, to: i}
		}
	}
	return best
}

// likeness is the cosine, kept above zero. Everything is like a query that is nil.
func likeness(query, v []float32) float64 {
	if query == nil {
		return 1
	}
	return min(1, softness*math.Log1p(math.Exp(float64(vector.Dot(query, v))/softness)))
}

func bestFirst(a, b *candidate) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.userID, b.userID))
}
