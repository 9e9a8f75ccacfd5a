package broker

import (
	"context"

	amqp "github.com/rabbitmq/amqp091-go"
)

// EventExchange is a topic exchange, to which the operator binds their own queues.
const EventExchange = "pharos.events"

// Event is routed by its type.
type Event struct {
	ID, Type string
	JSON     []byte
}

func (l *link) declareEvents() error {
	return l.ExchangeDeclare(EventExchange, amqp.ExchangeTopic, true, false, false, false, nil)
}

// Publish returns nil once the broker has confirmed every event.
func (b *Broker) Publish(ctx context.Context, events []Event) error {
	messages := make([]message, len(events))
	for i, e := range events {
		messages[i] = message{
			EventExchange, e.Type, amqp.Publishing{MessageId: e.ID, Type: e.Type, ContentType: "application/json", Body: e.JSON},
		}
	}
	return b.use(ctx, func(ctx context.Context, l *link) error { return l.publish(ctx, messages...) })
}
