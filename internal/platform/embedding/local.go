package embedding

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/pharos-server/pharos/internal/platform/embedding/bert"
)

// localSlots is one a lane, because a single run already uses every core.
const localSlots = 1

const adviceFolder = "PHAROS_MODEL_DIR must hold config.json, tokenizer.json and model.safetensors " +
	"of a BERT model with a Unigram tokenizer"

func fromFolder(folder string) loader {
	return func(ctx context.Context, _ func(string)) (*model, error) {
		var sums []string
		for _, file := range defaultRelease.files {
			sum, err := checksum(filepath.Join(folder, file.name))
			if err != nil {
				return nil, fail(causeLoad, "%w; %s", err, adviceFolder)
			}
			sums = append(sums, sum)
		}
		m, err := openLocal(ctx, folder, sums)
		if err != nil {
			return nil, fail(causeLoad, "%w; %s", err, adviceFolder)
		}
		return m, nil
	}
}

func fromHub(downloads string) loader {
	return func(ctx context.Context, report func(string)) (*model, error) {
		d := newDownload(defaultRelease, downloads, report)
		if err := d.run(ctx); err != nil {
			return nil, err
		}
		report(stageLoading)
		var sums []string
		for _, file := range defaultRelease.files {
			sums = append(sums, file.sum)
		}
		m, err := openLocal(ctx, d.folder, sums)
		if err != nil {
			return nil, &failure{causeLoad, err}
		}
		return m, nil
	}
}

// openLocal names the model by its files' checksums, so that where they came from makes no difference.
func openLocal(ctx context.Context, folder string, sums []string) (*model, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Reading the files leaves more garbage than the model itself takes.
	defer debug.FreeOSMemory()
	network, err := bert.Open(folder)
	if err != nil {
		return nil, err
	}
	vectors, err := network.Embed(ctx, []string{probe})
	if err != nil {
		return nil, errors.Join(err, network.Close())
	}
	if !bert.Vectorised {
		slog.Warn("this build lacks vector instructions, so embedding is about 30 times slower; build with `make build`")
	}
	digest := sha256.Sum256([]byte(strings.Join(sums, " ")))
	return newModel(fmt.Sprintf("bert-%x", digest[:8]), len(vectors[0]), network, localSlots), nil
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
