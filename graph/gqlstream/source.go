package gqlstream

import "context"

// Source gives the events of one subscription, on demand.
type Source[T any] interface {
	// Wait returns when there may be an event.
	Wait(ctx context.Context) error
	// Next is called once after each Wait, when the connection is ready to write and the barrier has been passed.
	// It gives nil if there is nothing to send after all.
	Next(ctx context.Context) (*T, error)
}

// feed is a Source as an operation drives it.
type feed struct {
	wait func(context.Context) error
	// load hands the next event to gqlgen, if there is one.
	load func(context.Context) (bool, error)
}

type feedKey struct{}

// Events makes the result of a subscription's resolver, whose context ctx must be. The channel is only a hand-over:
// it is filled just before gqlgen reads it, by the same goroutine.
func Events[T any](ctx context.Context, source Source[T]) <-chan *T {
	events := make(chan *T, 1)
	*ctx.Value(feedKey{}).(*feed) = feed{
		wait: source.Wait,
		load: func(ctx context.Context) (bool, error) {
			event, err := source.Next(ctx)
			if event == nil || err != nil {
				return false, err
			}
			events <- event
			return true, nil
		},
	}
	return events
}
