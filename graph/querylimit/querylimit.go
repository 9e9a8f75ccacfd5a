// Package querylimit refuses queries that would take too long to parse, validate or run, in time linear in their size.
//
// Each check makes the next stage safe: the text is checked before it is parsed, the document's shape before it is
// validated, and the operation's cost before it runs. A cached query needs only the last.
package querylimit

import (
	"context"
	"errors"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/overload"
)

// Limits on a query.
const (
	// MaxCost bounds an operation's cost: about the number of fields in the fullest answer that it can get.
	MaxCost = 200_000
	// CostPerKB is added for each whole kilobyte of a field's arguments.
	CostPerKB = 150
	// MaxDepth bounds fields within fields. The standard introspection query is 15 deep.
	MaxDepth = 20
	// MaxTokens bounds the names, values, punctuation marks and comments in a document.
	MaxTokens = 15_000
	// MaxNesting bounds brackets of any kind within one another.
	MaxNesting = 40
	// MaxNameLength bounds the bytes in a name or an alias.
	MaxNameLength = 128
	// MaxAliases bounds the aliases written in a document.
	MaxAliases = 1_000
	// MaxExpandedSize bounds the selections, directives and values in a document with every fragment written out.
	MaxExpandedSize = 30_000
	// MaxErrors is the number of errors at which validation stops.
	MaxErrors = 20
)

// What the cost assumes of lists.
const (
	// MaxLimit is the most that a `limit` argument counts for. A larger one is for its resolver to refuse.
	MaxLimit = 1_000
	// MaxSkipped is likewise the most rows that a `page` argument counts for.
	MaxSkipped = 10_000
	// AssumedListSize is the length of a list of objects that no argument bounds.
	AssumedListSize = 10
)

// Install gives exec its parser limits, validation rules, a size-bounded cache of parsed queries and the cost check.
//
// weights maps "Type.field" to the cost of a costly field; every other field costs 1. Install panics if a weight is
// negative or names no field, or if schema is not the one that exec runs. Call it before adding persisted queries, so
// that they never store a query that these limits refuse.
func Install(exec *executor.Executor, schema *ast.Schema, weights map[string]int) {
	prices, err := newPriceList(schema, weights)
	if err != nil {
		panic(err)
	}
	cache := newDocumentCache()
	exec.SetQueryCache(cache)
	exec.SetParserTokenLimit(MaxTokens)
	exec.SetDefaultRulesFn(boundedRules)
	exec.Use(&limiter{
		schema: schema, prices: prices, cache: cache,
		subscriptions: overload.NewQuota[subscriber](MaxSubscriptionBytes),
	})
}

// limiter is the gqlgen extension that runs the checks.
type limiter struct {
	schema *ast.Schema
	prices priceList
	cache  documentCache

	subscriptions *overload.Quota[subscriber]
}

var (
	_ graphql.OperationParameterMutator = (*limiter)(nil)
	_ graphql.OperationContextMutator   = (*limiter)(nil)
)

func (*limiter) ExtensionName() string { return "QueryLimit" }

func (l *limiter) Validate(executable graphql.ExecutableSchema) error {
	// Prices are found by the address of a field's definition, so an equal copy of the schema would match none.
	if executable.Schema() != l.schema {
		return errors.New("querylimit: the schema is not the one that the executor runs")
	}
	return nil
}

// MutateOperationParameters checks a new query before gqlgen parses it. gqlgen has no hook between parsing and
// validation, so a new query is parsed twice.
func (l *limiter) MutateOperationParameters(ctx context.Context, params *graphql.RawParams) *gqlerror.Error {
	if params.Query == "" {
		return nil
	}
	if _, known := l.cache.Get(ctx, params.Query); known {
		return nil
	}
	source := &ast.Source{Input: params.Query}
	if refused := checkText(source); refused != nil {
		return refused
	}
	if doc, err := parser.ParseQueryWithTokenLimit(source, MaxTokens); err == nil {
		return checkShape(doc)
	}
	return nil // gqlgen reports the syntax error.
}

// MutateOperationContext checks the cost, which depends on the variables and so cannot be cached.
func (l *limiter) MutateOperationContext(ctx context.Context, op *graphql.OperationContext) *gqlerror.Error {
	if cost := l.prices.cost(op.Operation, op.Variables); cost > MaxCost {
		return refuse("the query costs %s, over the limit of %d; "+
			"lower its limit arguments, select fewer fields, nest fewer lists or send shorter values", cost, MaxCost)
	}
	if op.Operation.Operation == ast.Subscription {
		return l.holdSubscription(ctx, op)
	}
	return nil
}

func refuse(format string, args ...any) *gqlerror.Error {
	const field = "query"
	reason := fault.BadInput(field, format, args...)
	return &gqlerror.Error{
		Err:        reason,
		Message:    reason.Error(),
		Extensions: map[string]any{"code": string(fault.CodeBadInput), "field": field},
	}
}
