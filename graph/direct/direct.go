// Package direct writes what lies below a root field straight into a buffer, with none of the goroutines, contexts and
// closures that gqlgen makes for each field.
//
// It calls the same resolvers on the same objects, so it decides nothing about access. It knows only how to succeed: at
// an error, a panic or a null that is not allowed it gives up, and gqlgen resolves those fields again and reports the
// cause. Only root fields change anything, and they are never run twice.
package direct

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// maxTextBytes bounds the long strings in one operation's answer. gqlgen takes over past it, as it keeps no copies.
const maxTextBytes = 4 << 20

// Schema has the fields of each object type, by name. It is generated.
type Schema map[string]map[string]Field

// Field writes one field. A root field is handed its own value, and any other the object that it belongs to.
type Field struct {
	Write func(w *Writer, selected *Selected, object any)
	// Args is nil if the field has no arguments.
	Args func(context.Context, map[string]any) (map[string]any, error)
	// IsResolver says that Write needs a context.
	IsResolver bool
	// Stream is nil but for a subscription.
	Stream *Stream
}

// Selected is a field as one operation asks for it. It is worked out once, however many objects have the field.
type Selected struct {
	Ctx  context.Context
	Args map[string]any

	// key is all that stands before the value, such as `,"name":`.
	key   string
	write func(*Writer, *Selected, any)
	below []Selected
	// resolves says that there is a resolver somewhere below, and so something that may wait.
	resolves bool
}

// Intercept is a gqlgen field middleware.
func (s Schema) Intercept(ctx context.Context, resolve graphql.Resolver) (any, error) {
	value, err := resolve(ctx)
	at := graphql.GetFieldContext(ctx)
	if err != nil || at.Object != "Query" && at.Object != "Mutation" && at.Object != "Subscription" {
		return value, err
	}
	root, isComposite := s[at.Object][at.Field.Name]
	if !isComposite {
		return value, nil
	}
	if root.Stream != nil {
		return s.events(at, root, value), nil
	}
	op := graphql.GetOperationContext(ctx)
	share := maxTextBytes / int64(len(collect(op, at.Object, op.Operation.SelectionSet)))
	if w := s.write(ctx, at.Field, root, value, share); w != nil {
		return w, nil
	}
	return value, nil
}

// write gives nil if it gives up.
func (s Schema) write(ctx context.Context, asked graphql.CollectedField, root Field, value any, textBytes int64) *Writer {
	w := newWriter(&budget{limit: textBytes})
	if !succeeds(func() {
		selected := &Selected{Ctx: ctx}
		s.plan(ctx, graphql.GetOperationContext(ctx), asked, selected)
		root.Write(w, selected, value)
	}) {
		return nil
	}
	return w
}

// plan works out the selection below a field.
func (s Schema) plan(ctx context.Context, op *graphql.OperationContext, parent graphql.CollectedField, into *Selected) {
	typeName := parent.Definition.Type.Name()
	fields := s[typeName]
	asked := collect(op, typeName, parent.Selections)
	into.below = make([]Selected, len(asked))
	for i, one := range asked {
		field, selected := fields[one.Name], &into.below[i]
		selected.Ctx, selected.write = ctx, field.Write
		if selected.key = `,"` + one.Alias + `":`; i == 0 { // a name needs no escaping
			selected.key = selected.key[1:]
		}
		if field.IsResolver {
			selected.Ctx = graphql.WithFieldContext(ctx, &graphql.FieldContext{Object: typeName, Field: one})
		}
		if field.Args != nil {
			selected.Args = Must(field.Args(selected.Ctx, one.ArgumentMap(op.Variables)))
		}
		if len(one.Selections) > 0 {
			s.plan(ctx, op, one, selected)
		}
		into.resolves = into.resolves || field.IsResolver || selected.resolves
	}
}

// collect leaves fragments, @skip and @include to gqlgen. The schema has no interfaces or unions.
func collect(op *graphql.OperationContext, typeName string, set ast.SelectionSet) []graphql.CollectedField {
	return graphql.CollectFields(op, set, []string{typeName})
}

// Must gives up at an error.
func Must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func succeeds(write func()) (finished bool) {
	defer func() { _ = recover() }()
	write()
	return true
}
