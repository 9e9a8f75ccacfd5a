package embedding

import (
	"context"
	"math"

	"golang.org/x/sync/semaphore"
)

const (
	// maxCharacters is how much of a text is passed on: about 500 tokens of English, which most models can read.
	maxCharacters = 2000
	// A batch has at most so many texts and bytes, which services accept by default.
	batchTexts, batchBytes = 32, 16 << 10
	// shortBytes is the most that a call with several texts can have and still take the lane for short calls.
	shortBytes = 1 << 10
	// probe is embedded to see that a model works.
	probe = "Hello"
)

// engine makes a vector of any length for each text of one batch.
type engine interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	Close() error
}

// model is what all engines share: batches, limits, checks on the vectors, and closing.
type model struct {
	name   string
	width  int
	engine engine
	// Short calls have a lane of their own, so that a user never waits for the worker. A batch takes one of its slots.
	short, long *semaphore.Weighted
	slots       int64
	lifetime    context.Context
	end         context.CancelFunc
}

func newModel(name string, width int, e engine, slots int64) *model {
	m := &model{name: name, width: width, engine: e, slots: slots}
	m.short, m.long = semaphore.NewWeighted(slots), semaphore.NewWeighted(slots)
	m.lifetime, m.end = context.WithCancel(context.Background())
	return m
}

func (m *model) Name() string { return m.name }

func (m *model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(m.lifetime, cancel)()

	lane := m.long
	vectors := make([][]float32, 0, len(texts))
	for len(vectors) < len(texts) {
		batch, size := nextBatch(texts[len(vectors):])
		if len(batch) == len(texts) && (len(texts) == 1 || size <= shortBytes) {
			lane = m.short
		}
		found, err := m.run(ctx, lane, batch)
		if m.lifetime.Err() != nil {
			return nil, errClosed
		}
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, found...)
	}
	return vectors, nil
}

func nextBatch(texts []string) (batch []string, size int) {
	for _, text := range texts[:min(len(texts), batchTexts)] {
		text = cut(text, maxCharacters)
		if size+len(text) > batchBytes {
			break
		}
		batch, size = append(batch, text), size+len(text)
	}
	return batch, size
}

func cut(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i]
		}
	}
	return text
}

func (m *model) run(ctx context.Context, lane *semaphore.Weighted, batch []string) ([][]float32, error) {
	if err := lane.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer lane.Release(1)
	vectors, err := m.engine.Embed(ctx, batch)
	if err != nil {
		return nil, err
	}
	for _, vector := range vectors {
		if len(vector) != m.width {
			return nil, fail(causeChanged, "it gave %d values where it first gave %d; %s", len(vector), m.width, adviceChanged)
		}
		if err := normalise(vector); err != nil {
			return nil, err
		}
	}
	return vectors, nil
}

func normalise(vector []float32) error {
	var squares float64
	for _, value := range vector {
		squares += float64(value) * float64(value)
	}
	length := math.Sqrt(squares)
	if length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
		return fail("the embedding model gave an unusable vector", "its length is %v; check the model's weights", length)
	}
	for i, value := range vector {
		vector[i] = float32(float64(value) / length)
	}
	return nil
}

// close takes every slot for good, so that nothing is using the engine or ever will.
func (m *model) close() error {
	m.end()
	_ = m.short.Acquire(context.Background(), m.slots)
	_ = m.long.Acquire(context.Background(), m.slots)
	return m.engine.Close()
}
