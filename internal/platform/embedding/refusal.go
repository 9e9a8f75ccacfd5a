package embedding

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-retryablehttp"
)

// Of a service's complaint, so many bytes are read and so many characters logged.
const maxComplaintBytes, loggedComplaint = 4 << 10, 300

// refusal is an answer with any status but 200.
type refusal struct {
	status    int
	complaint string
}

func (r *refusal) Error() string {
	return fmt.Sprintf("status %d, %q", r.status, cut(r.complaint, loggedComplaint))
}

// readRefusal leaves the complaint in the response, to be read again.
func readRefusal(response *http.Response) *refusal {
	complaint, _ := io.ReadAll(io.LimitReader(response.Body, maxComplaintBytes))
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(complaint))
	return &refusal{response.StatusCode, string(complaint)}
}

// tooLong is needed because llama.cpp reports a text with too many tokens as a fault of its own.
var tooLong = regexp.MustCompile(`(?i)too (large|long)|context (length|size)`)

// isOfInput reports whether fewer or shorter texts may be accepted.
func (r *refusal) isOfInput() bool {
	switch r.status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		return true
	}
	return r.status == http.StatusInternalServerError && tooLong.MatchString(r.complaint)
}

// IsOutage reports whether an error of [Model.Embed] says that the service was away or busy, and so nothing about the texts.
func IsOutage(err error) bool {
	if r, ok := errors.AsType[*refusal](err); ok {
		return slices.Contains([]int{
			http.StatusRequestTimeout, http.StatusTooManyRequests,
			http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
		}, r.status)
	}
	cause := Cause(err)
	return cause == causeUnreachable || cause == causeSilent
}

func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if err == nil && response.StatusCode != http.StatusOK && readRefusal(response).isOfInput() {
		return false, nil
	}
	if err == nil && response.StatusCode == http.StatusRequestTimeout && ctx.Err() == nil {
		return true, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

func (s *service) explain(r *refusal) error {
	if s.key != "" {
		r.complaint = strings.ReplaceAll(r.complaint, s.key, "[key]")
	}
	cause, advice := "the embedding service refused the request", "check PHAROS_EMBEDDING_URL and PHAROS_EMBEDDING_MODEL"
	switch {
	case r.status == http.StatusUnauthorized || r.status == http.StatusForbidden:
		cause, advice = "the embedding service refused this server's key", "check PHAROS_EMBEDDING_KEY"
	case r.status == http.StatusTooManyRequests:
		cause, advice = "the embedding service is overloaded", "check its rate limit or quota"
	case r.status >= http.StatusInternalServerError:
		cause, advice = "the embedding service failed", "see its log"
	}
	return fail(cause, "%s answered with %w; %s", s.endpoint.Host, r, advice)
}
