//go:build linux

package chaos

import (
	"encoding/json"
	"hash/fnv"
	"math/rand/v2"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// embedderVariable makes the test binary an OpenAI-style embedding service, on the address that it holds.
const embedderVariable = "CHAOS_EMBEDDER"

func startEmbedder(t *testing.T) (*process, string) {
	address, _ := freeAddress(t)
	self, err := os.Executable()
	require.NoError(t, err)
	return launch(t, "embedding", address, []string{embedderVariable + "=" + address}, self),
		"PHAROS_EMBEDDING_URL=http://" + address
}

// embed gives equal texts equal vectors, and all others vectors that have nothing in common.
func embed(w http.ResponseWriter, r *http.Request) {
	var question struct{ Input []string }
	if err := json.NewDecoder(r.Body).Decode(&question); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var data []vars
	for i, text := range question.Input {
		hash := fnv.New64a()
		hash.Write([]byte(text))
		dice, vector := rand.New(rand.NewPCG(hash.Sum64(), 0)), make([]float32, 256)
		for n := range vector {
			vector[n] = float32(dice.NormFloat64())
		}
		data = append(data, vars{"index": i, "embedding": vector})
	}
	_ = json.NewEncoder(w).Encode(vars{"model": "hashed", "data": data}) // the caller may have been killed
}
