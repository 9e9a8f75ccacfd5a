package gqlhttp

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/pharos-server/pharos/internal/fault"
)

var errInternal = &fault.Error{Code: fault.CodeInternal, Message: "internal server error"}

// Extensions returns the `extensions` of the GraphQL error for f: its code and, where it has them, its field and
// retryAfter in whole seconds, rounded up.
func Extensions(f *fault.Error) map[string]any {
	extensions := map[string]any{"code": string(f.Code)}
	if f.Field != "" {
		extensions["field"] = f.Field
	}
	if f.RetryAfter > 0 {
		extensions["retryAfter"] = WholeSeconds(f.RetryAfter)
	}
	return extensions
}

// WholeSeconds rounds up, to at least 1, so that a client that waits this long is never early.
func WholeSeconds(d time.Duration) int {
	return int(max(d-1, 0)/time.Second) + 1
}

// Refuse answers a request outside GraphQL with an error in GraphQL's form, and the status that goes with its code.
func Refuse(w http.ResponseWriter, r *http.Request, err error) {
	newResponder(w, r).send(failure(r.Context(), err))
}

// failure is the result for an error from outside GraphQL. It logs what the caller may not read.
func failure(ctx context.Context, err error) result {
	reason := fault.As(err)
	if (reason == nil || reason.Cause != nil) && !errors.Is(err, context.Canceled) {
		level := slog.LevelError
		if reason != nil && reason.Code != fault.CodeInternal {
			level = slog.LevelWarn
		}
		slog.Log(ctx, level, "GraphQL request failed", "error", err)
	}
	if reason == nil {
		reason = errInternal
	}

	res := result{response: errorResponse(reason), status: statusOf(reason.Code)}
	switch res.status {
	case http.StatusUnauthorized:
		res.header = header{"WWW-Authenticate", "Bearer"}
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		res.header = header{"Retry-After", strconv.Itoa(WholeSeconds(reason.RetryAfter))}
	}
	return res
}

func statusOf(code fault.Code) int {
	switch code {
	case fault.CodeUnauthenticated:
		return http.StatusUnauthorized
	case fault.CodeForbidden:
		return http.StatusForbidden
	case fault.CodeRateLimited:
		return http.StatusTooManyRequests
	case fault.CodeUnavailable:
		return http.StatusServiceUnavailable
	case fault.CodeInternal:
		return http.StatusInternalServerError
	default:
		return http.StatusBadRequest
	}
}

func errorResponse(f *fault.Error) *graphql.Response {
	return &graphql.Response{Errors: gqlerror.List{{Message: f.Message, Extensions: Extensions(f)}}}
}

// refusal says why a request is not one that this transport serves.
type refusal struct {
	reason fault.Error
	status int
	header header
}

func refuse(status int, field, format string, args ...any) *refusal {
	reason := fault.Error{Code: fault.CodeBadInput, Field: field, Message: fmt.Sprintf(format, args...)}
	return &refusal{reason: reason, status: status}
}

func badRequest(field, format string, args ...any) *refusal {
	return refuse(http.StatusBadRequest, field, format, args...)
}

func wrongMethod(allowed, message string) *refusal {
	refused := refuse(http.StatusMethodNotAllowed, "method", "%s", message)
	refused.header = header{"Allow", allowed}
	return refused
}

func (r *refusal) result() result {
	return result{response: errorResponse(&r.reason), status: r.status, header: r.header}
}
