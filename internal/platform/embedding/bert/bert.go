// Package bert runs a sentence-transformers model of the BERT family in process, on GoMLX's back end in Go.
package bert

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/gobackend"
	"github.com/gomlx/compute/shapes"
)

// The files of a model, as Hugging Face names them.
const (
	ConfigFile    = "config.json"
	TokenizerFile = "tokenizer.json"
	WeightsFile   = "model.safetensors"
)

const (
	// maxTokens is how much of a text is read. The default model was trained on no more.
	maxTokens = 128
	// tokensPerRun is the length at which a run is full. Texts share one, laid end to end with a mask between them.
	tokensPerRun = 192
	// runStep rounds the length of a run up, because the back end keeps a plan for each length that it has seen.
	runStep = 8
)

const tokenVectors = "embeddings.word_embeddings.weight"

// Model turns texts into vectors. Embed is safe for concurrent use, and each call under way takes memory of its own.
type Model struct {
	width     int
	tokenizer *tokenizer
	weights   *weights
	// positions has what each place in a text adds to a token's vector.
	positions []float32
	backend   compute.Backend
	network   compute.Executable
}

// Open loads the model in a folder.
func Open(folder string) (*Model, error) {
	s, err := readSettings(folder)
	if err != nil {
		return nil, err
	}
	m := &Model{width: s.Width, positions: make([]float32, maxTokens*s.Width)}
	if m.tokenizer, err = readTokenizer(filepath.Join(folder, TokenizerFile)); err != nil {
		return nil, err
	}
	if m.weights, err = openWeights(filepath.Join(folder, WeightsFile)); err != nil {
		return nil, err
	}
	if err := m.prepare(s); err != nil {
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

func (m *Model) prepare(s settings) (err error) {
	if shape := m.weights.tensors[tokenVectors].Shape; len(shape) != 2 || shape[0] < m.tokenizer.size || shape[1] != m.width {
		return fmt.Errorf("%s must have a tensor %s of %d or more by %d values, to suit %s and %s; its shape is %v",
			WeightsFile, tokenVectors, m.tokenizer.size, m.width, TokenizerFile, ConfigFile, shape)
	}
	firstSentence := make([]float32, m.width)
	if err := errors.Join(
		m.weights.read("embeddings.position_embeddings.weight", 0, m.positions),
		m.weights.read("embeddings.token_type_embeddings.weight", 0, firstSentence),
	); err != nil {
		return err
	}
	for i := range m.positions {
		m.positions[i] += firstSentence[i%m.width]
	}
	// The probe would take 500 MB for a moment, and write to the user's cache folder.
	if m.backend, err = gobackend.New("no_probe"); err != nil {
		return err
	}
	m.network, err = compile(m.backend, s, m.weights)
	return err
}

// Close frees the model. No call may be under way.
func (m *Model) Close() error {
	if m.backend != nil {
		m.backend.Finalize()
	}
	return m.weights.file.Close()
}

// Embed gives each text the sum of its tokens' outputs, which points the same way as their mean.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, 0, len(texts))
	var together [][]int
	length := 0
	for i, text := range texts {
		ids := m.tokenizer.encode(text, maxTokens)
		together, length = append(together, ids), length+len(ids)
		if length < tokensPerRun && i+1 < len(texts) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		found, err := m.run(together, (length+runStep-1)/runStep*runStep)
		if err != nil {
			return nil, err
		}
		vectors, together, length = append(vectors, found...), together[:0], 0
	}
	return vectors, nil
}

func (m *Model) run(texts [][]int, length int) ([][]float32, error) {
	values, mask := make([]float32, length*m.width), make([]bool, length*length)
	for row := range length {
		mask[row*length+row] = true // padding attends to itself
	}
	row := 0
	for _, ids := range texts {
		for place, id := range ids {
			input := values[row*m.width:][:m.width]
			if err := m.weights.read(tokenVectors, id*m.width, input); err != nil {
				return nil, err
			}
			add(input, m.positions[place*m.width:])
			for other := range ids {
				mask[row*length+row-place+other] = true
			}
			row++
		}
	}
	if err := m.execute(values, mask, length); err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	for i, ids := range texts {
		vectors[i] = make([]float32, m.width)
		for range ids {
			add(vectors[i], values)
			values = values[m.width:]
		}
	}
	return vectors, nil
}

// execute replaces the tokens' inputs with their outputs.
func (m *Model) execute(values []float32, mask []bool, length int) error {
	inputs, err := m.backend.BufferFromFlatData(0, values, shapes.Make(dtypes.Float32, length, m.width))
	if err != nil {
		return err
	}
	attending, err := m.backend.BufferFromFlatData(0, mask, shapes.Make(dtypes.Bool, length, length))
	if err != nil {
		return err
	}
	outputs, err := m.network.Execute([]compute.Buffer{inputs, attending}, []bool{true, true}, 0)
	if err != nil {
		return err
	}
	return errors.Join(outputs[0].ToFlatData(values), outputs[0].Finalize())
}

func add(sum, values []float32) {
	for i := range sum {
		sum[i] += values[i]
	}
}
