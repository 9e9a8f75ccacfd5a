// Package fault defines the errors that a caller is allowed to read. Any other error is internal: it is logged
// and never sent.
package fault

import (
	"errors"
	"fmt"
	"time"
)

// Code is the value of `extensions.code` in a GraphQL error.
type Code string

// The codes of the API.
const (
	CodeUnauthenticated Code = "UNAUTHENTICATED"
	CodeForbidden       Code = "FORBIDDEN"
	CodeNotFound        Code = "NOT_FOUND"
	CodeBadInput        Code = "BAD_USER_INPUT"
	CodeConflict        Code = "CONFLICT"
	CodeRateLimited     Code = "RATE_LIMITED"
	CodeUnavailable     Code = "UNAVAILABLE"
	CodeInternal        Code = "INTERNAL"
)

// Error is a failure whose message is written for the caller.
type Error struct {
	Code    Code
	Message string
	// Field names the argument or input field at fault, if there is one.
	Field string
	// RetryAfter says when trying again can succeed, if that is known.
	RetryAfter time.Duration
	// Cause is for the log alone.
	Cause error
}

func (e *Error) Error() string {
	if e.Cause != nil {
		return e.Message + ": " + e.Cause.Error()
	}
	return e.Message
}

func (e *Error) Unwrap() error { return e.Cause }

// As returns the caller-facing error in err's chain, or nil.
func As(err error) *Error {
	found, _ := errors.AsType[*Error](err)
	return found
}

// Unauthenticated reports a missing or unusable identity.
func Unauthenticated(message string) error {
	return &Error{Code: CodeUnauthenticated, Message: message}
}

// Forbidden reports something that the caller can see but may not do.
func Forbidden(format string, args ...any) error {
	return &Error{Code: CodeForbidden, Message: fmt.Sprintf(format, args...)}
}

// NotFound reports something missing or hidden. The two must read alike.
func NotFound(field, format string, args ...any) error {
	return &Error{Code: CodeNotFound, Field: field, Message: fmt.Sprintf(format, args...)}
}

// BadInput reports a value that cannot be accepted.
func BadInput(field, format string, args ...any) error {
	return &Error{Code: CodeBadInput, Field: field, Message: fmt.Sprintf(format, args...)}
}

// Conflict reports a clash with what is stored.
func Conflict(field, format string, args ...any) error {
	return &Error{Code: CodeConflict, Field: field, Message: fmt.Sprintf(format, args...)}
}

// RateLimited reports that the caller must wait.
func RateLimited(retryAfter time.Duration, format string, args ...any) error {
	return &Error{Code: CodeRateLimited, RetryAfter: retryAfter, Message: fmt.Sprintf(format, args...)}
}

// Unavailable reports that the answer cannot be decided now, keeping the cause out of the message.
func Unavailable(cause error) error {
	return &Error{
		Code:       CodeUnavailable,
		Message:    "the service cannot answer right now; try again shortly",
		RetryAfter: time.Second,
		Cause:      cause,
	}
}
