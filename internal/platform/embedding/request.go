package embedding

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	// maxAnswerBytes holds a full batch of vectors of 8,192 values, however they are printed.
	maxAnswerBytes = 16 << 20
	// blank stands in for a text with nothing in it, which services refuse.
	blank = "."
)

type question struct {
	Model  string   `json:"model,omitempty"`
	Input  []string `json:"input"`
	Format string   `json:"encoding_format"`
}

type answer struct {
	Model string
	Data  []struct {
		Index int
		// Embedding has pointers because some services write NaN as null, which would otherwise be read as zero.
		Embedding []*float32
	}
}

// ask sends one batch, with retries. It returns the vectors in the texts' order, and the name that the answer gave.
func (s *service) ask(ctx context.Context, texts []string) ([][]float32, string, error) {
	response, err := s.post(ctx, texts)
	if err != nil {
		return nil, "", s.unreachable(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		refused := readRefusal(response)
		if !slices.Equal(texts, []string{probe}) {
			// Many services quote the input that they refuse, and the error is logged.
			refused.complaint = tooLong.FindString(refused.complaint)
		}
		return nil, "", s.explain(refused)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	if err != nil {
		return nil, "", s.unreachable(err)
	}
	vectors, name, err := readAnswer(body, len(texts))
	if err != nil {
		return nil, "", fail(causeAnswer, "%s: %w; PHAROS_EMBEDDING_URL must name an OpenAI-style /v1/embeddings",
			s.endpoint.Host, err)
	}
	return vectors, name, nil
}

func (s *service) post(ctx context.Context, texts []string) (*http.Response, error) {
	q := question{Model: s.model, Input: slices.Clone(texts), Format: "float"}
	for i, text := range texts {
		if strings.TrimSpace(text) == "" {
			q.Input[i] = blank
		}
	}
	body, err := json.Marshal(q)
	if err != nil {
		return nil, err
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, s.endpoint.String(), body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if s.key != "" {
		request.Header.Set("Authorization", "Bearer "+s.key)
	}
	return s.client.Do(request)
}

func (s *service) unreachable(err error) error {
	cause := causeUnreachable
	if os.IsTimeout(err) || errors.Is(err, context.Canceled) {
		cause = causeSilent
	}
	return fail(cause, "%s: %w; check the service and PHAROS_EMBEDDING_URL", s.endpoint.Host, withoutURL(err))
}

func readAnswer(body []byte, count int) (vectors [][]float32, name string, err error) {
	if len(body) > maxAnswerBytes {
		return nil, "", fmt.Errorf("it has more than %d MiB", maxAnswerBytes>>20)
	}
	var a answer
	if err := json.Unmarshal(body, &a); err != nil {
		return nil, "", err
	}
	if len(a.Data) != count {
		return nil, "", fmt.Errorf("it has %d vectors for %d texts", len(a.Data), count)
	}
	vectors = make([][]float32, count)
	for _, item := range a.Data {
		if item.Index < 0 || item.Index >= count || vectors[item.Index] != nil {
			return nil, "", fmt.Errorf("the index %d is out of range or repeated", item.Index)
		}
		if len(item.Embedding) == 0 || slices.Contains(item.Embedding, nil) {
			return nil, "", errors.New("a vector is empty or has a value that is not a number")
		}
		for _, value := range item.Embedding {
			vectors[item.Index] = append(vectors[item.Index], *value)
		}
	}
	return vectors, a.Model, nil
}
