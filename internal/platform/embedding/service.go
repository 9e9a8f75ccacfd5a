package embedding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	// serviceSlots is how many requests each lane may have under way.
	serviceSlots = 4
	// requestTimeout is for one try, and leaves a service with no GPU time for a full batch.
	requestTimeout = time.Minute
	retries        = 3
	// The wait before a retry doubles from firstWait. Not even Retry-After can make it more than longestWait.
	firstWait, longestWait = 250 * time.Millisecond, 20 * time.Second
	maxNameBytes           = 200
)

// service is the engine behind an OpenAI-style /v1/embeddings.
type service struct {
	endpoint   *url.URL
	model, key string
	client     *retryablehttp.Client
	// reported is what the service first called its model. It is set only if that is the name of the vectors.
	reported string
}

func newService(settings Settings) (*service, error) {
	endpoint, err := endpointOf(settings.URL)
	if err != nil {
		return nil, err
	}
	s := &service{endpoint: endpoint, model: settings.Model, key: strings.TrimSpace(settings.Key)}
	if strings.ContainsFunc(s.key, unicode.IsControl) {
		return nil, errors.New("PHAROS_EMBEDDING_KEY must be one line")
	}
	if len(s.model) > maxNameBytes {
		return nil, fmt.Errorf("PHAROS_EMBEDDING_MODEL must have at most %d bytes", maxNameBytes)
	}
	s.client = retryablehttp.NewClient()
	s.client.Logger, s.client.ErrorHandler = nil, retryablehttp.PassthroughErrorHandler
	s.client.RetryMax, s.client.RetryWaitMin, s.client.RetryWaitMax = retries, firstWait, longestWait
	s.client.CheckRetry = shouldRetry
	s.client.Backoff = func(first, longest time.Duration, try int, response *http.Response) time.Duration {
		return min(longest, retryablehttp.DefaultBackoff(first, longest, try, response))
	}
	s.client.HTTPClient.Timeout = requestTimeout
	// Private texts go only where the operator said.
	s.client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return s, nil
}

// endpointOf accepts a service's base URL, its /v1, or the whole path.
func endpointOf(address string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, errors.New("PHAROS_EMBEDDING_URL must have the form http(s)://host[:port][/v1[/embeddings]]")
	}
	u.Path = strings.TrimRight(u.Path, "/")
	if !strings.HasSuffix(u.Path, "/embeddings") {
		u.Path = strings.TrimSuffix(u.Path, "/v1") + "/v1/embeddings"
	}
	return u, nil
}

// load asks for one vector, to learn that the service works, how wide its vectors are and what it calls its model.
func (s *service) load(ctx context.Context, report func(string)) (*model, error) {
	report("the embedding service has not answered yet")
	vectors, reported, err := s.ask(ctx, []string{probe})
	if err != nil {
		return nil, err
	}
	if err := normalise(vectors[0]); err != nil {
		return nil, err
	}
	if s.model == "" {
		if reported == "" || len(reported) > maxNameBytes {
			return nil, fail("the embedding service does not name its model",
				"%s gave no name of at most %d bytes; set PHAROS_EMBEDDING_MODEL", s.endpoint.Host, maxNameBytes)
		}
		s.reported = reported
	}
	return newModel(cmp.Or(s.model, reported), len(vectors[0]), s, serviceSlots), nil
}

// Embed halves a batch that is refused, and then the text to blame, because only the service can count its tokens.
func (s *service) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors, reported, err := s.ask(ctx, texts)
	switch {
	case err == nil && s.reported != "" && reported != s.reported:
		return nil, fail(causeChanged, "it was %q and is %.200q; %s", s.reported, reported, adviceChanged)
	case err == nil || !s.blamesTexts(ctx, err):
		return vectors, err
	case len(texts) > 1:
		first, err := s.Embed(ctx, texts[:len(texts)/2])
		if err != nil {
			return nil, err
		}
		second, err := s.Embed(ctx, texts[len(texts)/2:])
		return append(first, second...), err
	}
	if half := utf8.RuneCountInString(texts[0]) / 2; half > 0 {
		return s.Embed(ctx, []string{cut(texts[0], half)})
	}
	return nil, err
}

func (s *service) blamesTexts(ctx context.Context, err error) bool {
	refused, ok := errors.AsType[*refusal](err)
	if !ok || refused.isOfInput() {
		return ok
	}
	if refused.status != http.StatusInternalServerError {
		return false
	}
	// The service failed on every try and did not say why. If it can embed something else, the texts are to blame.
	_, _, err = s.ask(ctx, []string{probe})
	return err == nil
}

func (s *service) Close() error {
	s.client.HTTPClient.CloseIdleConnections()
	return nil
}
