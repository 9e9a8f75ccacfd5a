package graph

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/pharos-server/pharos/graph/generated"
	"github.com/pharos-server/pharos/graph/scalar"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/tracing"
)

// noField labels an error that belongs to no root field, such as that of a query that does not parse.
const noField = "none"

// observer takes its labels from the schema alone. Aliases and operations' names are the caller's text, and unbounded.
type observer struct {
	fields map[ast.Operation]map[string]*rootField
	errors *prometheus.CounterVec
}

type rootField struct {
	label string
	// seconds makes the series on first use, as most of a schema's are idle.
	seconds func() prometheus.Observer
}

// selected is a root field of one operation.
type selected struct {
	alias string
	*rootField
}

// Observe times, counts and traces what exec runs: once for each operation or event, and never for each field.
func Observe(exec *executor.Executor, registry prometheus.Registerer) {
	seconds := promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "pharos_graphql_duration_seconds",
		Help:    "Time to run an operation that selects this root field.",
		Buckets: []float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10},
	}, []string{"field"})
	o := &observer{
		fields: map[ast.Operation]map[string]*rootField{},
		errors: promauto.With(registry).NewCounterVec(prometheus.CounterOpts{
			Name: "pharos_graphql_errors_total", Help: "Errors in answers, by the root field that they are under.",
		}, []string{"field", "code"}),
	}
	schema := generated.NewExecutableSchema(generated.Config{}).Schema()
	for kind, root := range map[ast.Operation]*ast.Definition{
		ast.Query: schema.Query, ast.Mutation: schema.Mutation, ast.Subscription: schema.Subscription,
	} {
		o.fields[kind] = map[string]*rootField{}
		for _, field := range root.Fields {
			label := root.Name + "." + field.Name
			series := sync.OnceValue(func() prometheus.Observer { return seconds.WithLabelValues(label) })
			o.fields[kind][field.Name] = &rootField{label: label, seconds: series}
		}
	}
	exec.AroundResponses(o.observe)
}

func (o *observer) observe(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	ctx, span := tracing.Step(ctx, "operation")
	defer span.End()
	start := time.Now()
	response := next(ctx)
	if response == nil {
		return nil
	}
	seconds := time.Since(start).Seconds()

	roots := make([]selected, 0, 4)
	if response.Data != nil && graphql.HasOperationContext(ctx) { // otherwise it was refused before it ran
		op := graphql.GetOperationContext(ctx)
		roots = o.appendRoots(roots, op, op.Operation.SelectionSet, map[string]bool{})
	}
	for i, root := range roots {
		if !slices.ContainsFunc(roots[:i], func(other selected) bool { return other.rootField == root.rootField }) {
			root.seconds().Observe(seconds)
		}
	}
	first := noField
	if len(roots) > 0 {
		first = roots[0].label
		span.SetName(first)
	}
	for _, err := range response.Errors {
		code, _ := err.Extensions["code"].(string)
		o.countError(span, fieldOf(err, roots), code)
	}
	if len(response.Data) > scalar.MaxAnswerBytes { // refuseLongAnswers comes after this
		o.countError(span, first, string(fault.CodeBadInput))
	}
	return response
}

func (o *observer) countError(span trace.Span, field, code string) {
	o.errors.WithLabelValues(field, code).Inc()
	span.SetAttributes(attribute.String("error.type", code))
	span.SetStatus(codes.Error, "")
}

// appendRoots need not look at a fragment's type, since only one that applies is valid at the root.
func (o *observer) appendRoots(
	roots []selected, op *graphql.OperationContext, set ast.SelectionSet, seen map[string]bool,
) []selected {
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			if root := o.fields[op.Operation.Operation][s.Name]; root != nil && included(op, s.Directives) {
				roots = append(roots, selected{s.Alias, root})
			}
		case *ast.InlineFragment:
			if included(op, s.Directives) {
				roots = o.appendRoots(roots, op, s.SelectionSet, seen)
			}
		case *ast.FragmentSpread:
			if !seen[s.Name] && included(op, s.Directives) {
				seen[s.Name] = true
				roots = o.appendRoots(roots, op, s.Definition.SelectionSet, seen)
			}
		}
	}
	return roots
}

func included(op *graphql.OperationContext, directives ast.DirectiveList) bool {
	return !slices.ContainsFunc(directives, func(d *ast.Directive) bool {
		return (d.Name == "skip" || d.Name == "include") && d.ArgumentMap(op.Variables)["if"] == (d.Name == "skip")
	})
}

func fieldOf(err *gqlerror.Error, roots []selected) string {
	for _, root := range roots {
		if len(err.Path) > 0 && err.Path[0] == ast.PathName(root.alias) {
			return root.label
		}
	}
	return noField
}
