package graph

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// presentError gives every error a code, and sends only messages that were written for the caller.
func presentError(ctx context.Context, err error) *gqlerror.Error {
	original := graphql.DefaultErrorPresenter(ctx, err)
	if original.Extensions["code"] != nil {
		return rewordVariable(original)
	}
	reason := classify(ctx, err, original.Path)
	if reason.Cause != nil && !errors.Is(err, context.Canceled) {
		slog.ErrorContext(ctx, "field failed", "path", original.Path.String(), "code", reason.Code, "error", reason.Cause)
	}
	return &gqlerror.Error{
		Message: reason.Message, Path: original.Path, Locations: original.Locations, Extensions: gqlhttp.Extensions(reason),
	}
}

func classify(ctx context.Context, err error, path ast.Path) *fault.Error {
	if reason := fault.As(err); reason != nil {
		return reason
	}
	if field := graphql.GetFieldContext(ctx); field != nil && field.Field.Field != nil &&
		field.Args == nil && len(field.Field.Definition.Arguments) > 0 {
		// gqlgen could not convert an argument, and its own message speaks of Go's types.
		name := lastName(path)
		if errors.Is(err, strconv.ErrSyntax) {
			return fault.As(fault.BadInput(name, "%s must be a whole number; a time is Unix seconds, such as 1767225600", name))
		}
		return fault.As(fault.BadInput(name, "%s has a value of the wrong type", name))
	}
	if database.IsOutage(err) {
		return fault.As(fault.Unavailable(err))
	}
	return &fault.Error{Code: fault.CodeInternal, Message: "internal server error", Cause: err}
}

var goKinds = strings.NewReplacer("use slice", "use a list", "a slice", "a list", "use map", "use an object",
	"use bool", "use a boolean", "a bool", "a boolean")

// rewordVariable has gqlparser's complaint about a variable name it, and speak of JSON's types rather than Go's.
func rewordVariable(err *gqlerror.Error) *gqlerror.Error {
	name, isVariable := strings.CutPrefix(err.Path.String(), "variable.")
	if !isVariable || err.Extensions["code"] != errcode.ValidationFailed {
		return err
	}
	reworded := *err
	reworded.Message = "$" + name + ": " + goKinds.Replace(err.Message)
	return &reworded
}

func lastName(path ast.Path) (name string) {
	for _, step := range path {
		if named, ok := step.(ast.PathName); ok {
			name = string(named)
		}
	}
	return name
}

func recoverPanic(_ context.Context, cause any) error {
	return fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
}
