package bert

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// maxHeaderBytes is far more than the list of a BERT model's tensors takes.
const maxHeaderBytes = 1 << 20

// weights is an open safetensors file. Four fifths of it are the vectors of single tokens, which stay on disk and are
// read as they are needed.
type weights struct {
	file    *os.File
	start   int64
	tensors map[string]tensor
}

type tensor struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

func openWeights(path string) (*weights, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	w := &weights{file: file}
	if err := w.readHeader(); err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s is not a whole safetensors file: %w", path, err)
	}
	return w, nil
}

func (w *weights) readHeader() error {
	info, err := w.file.Stat()
	if err != nil {
		return err
	}
	var length int64
	if err := binary.Read(w.file, binary.LittleEndian, &length); err != nil {
		return err
	}
	if length < 0 || length > maxHeaderBytes {
		return errors.New("it has no header, and may be a Git LFS pointer")
	}
	w.start = 8 + length
	if err := json.NewDecoder(io.LimitReader(w.file, length)).Decode(&w.tensors); err != nil {
		return err
	}
	for name, t := range w.tensors {
		if t.Offsets[0] < 0 || t.Offsets[0] > t.Offsets[1] || t.Offsets[1] > info.Size()-w.start {
			return fmt.Errorf("the tensor %s lies outside it", name)
		}
	}
	return nil
}

// read fills values from a tensor, having passed over so many.
func (w *weights) read(name string, skip int, values []float32) error {
	t := w.tensors[name]
	if t.Type != "F32" {
		return fmt.Errorf("%s has no tensor of 32-bit floats named %s", w.file.Name(), name)
	}
	first := t.Offsets[0] + 4*int64(skip)
	section := io.NewSectionReader(w.file, w.start+first, t.Offsets[1]-first)
	if err := binary.Read(section, binary.LittleEndian, values); err != nil {
		return fmt.Errorf("read the tensor %s of %s: %w", name, w.file.Name(), err)
	}
	return nil
}

func (w *weights) whole(name string) (values []float32, shape []int, err error) {
	t := w.tensors[name]
	values = make([]float32, (t.Offsets[1]-t.Offsets[0])/4)
	return values, t.Shape, w.read(name, 0, values)
}
