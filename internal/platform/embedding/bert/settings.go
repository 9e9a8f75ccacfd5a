package bert

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	// maxJSONBytes is several times the size of a tokenizer for a hundred languages.
	maxJSONBytes = 64 << 20
	// maxWidth is four times that of BERT large.
	maxWidth = 4096
	// poolingFile is optional. It is where sentence-transformers says how tokens make a text's vector.
	poolingFile = "1_Pooling/config.json"
)

// settings is what config.json says of the network.
type settings struct {
	Type       string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Positions  string  `json:"position_embedding_type"`
	Width      int     `json:"hidden_size"`
	Heads      int     `json:"num_attention_heads"`
	Layers     int     `json:"num_hidden_layers"`
	Epsilon    float64 `json:"layer_norm_eps"`
}

// readSettings refuses any model that would run but give wrong vectors.
func readSettings(folder string) (settings, error) {
	path := filepath.Join(folder, ConfigFile)
	s := settings{Activation: "gelu", Positions: "absolute", Epsilon: 1e-12} // BERT's defaults
	if err := readJSON(path, &s); err != nil {
		return s, err
	}
	switch {
	case s.Type != "bert":
		return s, fmt.Errorf("%s has the model_type %q, and only bert is supported", path, s.Type)
	case s.Activation != "gelu":
		return s, fmt.Errorf("%s has the hidden_act %q, and only gelu is supported", path, s.Activation)
	case s.Positions != "absolute":
		return s, fmt.Errorf("%s has the position_embedding_type %q, and only absolute is supported", path, s.Positions)
	case s.Layers < 1 || s.Heads < 1 || s.Width < 1 || s.Width > maxWidth || s.Width%s.Heads != 0:
		return s, fmt.Errorf("%s must have layers, and a hidden_size of at most %d that its heads divide", path, maxWidth)
	}
	return s, checkPooling(filepath.Join(folder, poolingFile))
}

func checkPooling(path string) error {
	var pooling struct {
		Mean bool `json:"pooling_mode_mean_tokens"`
	}
	err := readJSON(path, &pooling)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && !pooling.Mean {
		return fmt.Errorf("%s does not ask for mean pooling, the only kind that is supported", path)
	}
	return err
}

func readJSON(path string, value any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := json.NewDecoder(io.LimitReader(file, maxJSONBytes)).Decode(value); err != nil {
		return fmt.Errorf("read %s as JSON of at most %d MiB: %w", path, maxJSONBytes>>20, err)
	}
	return nil
}
