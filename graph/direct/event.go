package direct

import (
	"context"
	"io"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// Stream is what the field of a subscription has beside Write.
type Stream struct {
	// Receive takes an event from the resolver's channel. It reports false at the end of that, or of ctx.
	Receive func(ctx context.Context, channel any) (any, bool)
	// Stock is gqlgen's way to write an event.
	Stock func(ctx context.Context, below ast.SelectionSet, event any) graphql.Marshaler
}

// Receive is Stream.Receive for one type of event.
func Receive[V any](ctx context.Context, channel any) (any, bool) {
	select {
	case event, open := <-channel.(<-chan V):
		return event, open
	case <-ctx.Done():
		return nil, false
	}
}

// events gives what gqlgen takes in place of a subscription's channel.
func (s Schema) events(at *graphql.FieldContext, root Field, channel any) func(context.Context) graphql.Marshaler {
	return func(ctx context.Context) graphql.Marshaler {
		event, open := root.Stream.Receive(ctx, channel)
		if !open {
			return nil
		}
		// gqlgen would leave the root field out of an error's path.
		ctx = graphql.WithFieldContext(ctx, &graphql.FieldContext{Object: at.Object, Field: at.Field})
		var value graphql.Marshaler
		if w := s.write(ctx, at.Field, root, event, maxTextBytes); w != nil {
			value = w
		} else {
			value = root.Stream.Stock(ctx, at.Field.Selections, event)
		}
		return graphql.WriterFunc(func(out io.Writer) { // which is in memory
			_, _ = io.WriteString(out, `{"`+at.Field.Alias+`":`)
			value.MarshalGQL(out)
			_, _ = io.WriteString(out, "}")
		})
	}
}
