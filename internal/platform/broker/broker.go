// Package broker speaks to RabbitMQ: a queue of tasks that are each an id, and an exchange of events.
package broker

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
)

// timeout bounds each exchange with the broker, which stops reading when it is short of memory or disk.
const timeout = 20 * time.Second

// Broker connects on first need, and again after any failure.
type Broker struct {
	url string

	mu   sync.Mutex
	link *link // nil while there is none
}

// New checks the URL, and connects to nothing yet.
func New(url string) (*Broker, error) {
	if _, err := amqp.ParseURI(url); err != nil {
		// The library's error repeats the URL, password and all.
		return nil, errors.New("PHAROS_AMQP_URL must be like amqp://user:password@host:5672/vhost, " +
			"with the password percent-encoded")
	}
	return &Broker{url: url}, nil
}

// Close hangs up.
func (b *Broker) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.hangUp()
	return nil
}

func (b *Broker) hangUp() {
	if b.link != nil {
		b.link.close()
		b.link = nil
	}
}

// use runs a few calls on the shared connection.
func (b *Broker) use(ctx context.Context, run func(context.Context, *link) error) (err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if b.link != nil && b.link.IsClosed() {
		b.hangUp()
	}
	if b.link == nil {
		if b.link, err = connect(ctx, b.url); err != nil {
			return err
		}
	}
	defer context.AfterFunc(ctx, b.link.cut)()
	if err := run(ctx, b.link); err != nil {
		b.hangUp()
		return fmt.Errorf("RabbitMQ: %w", err)
	}
	return nil
}

// link is a connection with one channel, on which every publishing is confirmed.
type link struct {
	*amqp.Channel
	connection *amqp.Connection
	socket     net.Conn
}

func connect(ctx context.Context, url string) (_ *link, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	l, keep := &link{}, func() bool { return true }
	defer func() {
		if keep(); err != nil {
			l.cut()
			err = fmt.Errorf("reaching RabbitMQ: %w", err)
		}
	}()
	l.connection, err = amqp.DialConfig(url, amqp.Config{
		Heartbeat: 10 * time.Second,
		Dial: func(network, address string) (_ net.Conn, err error) {
			if l.socket, err = new(net.Dialer).DialContext(ctx, network, address); err == nil {
				keep = context.AfterFunc(ctx, l.cut)
			}
			return l.socket, err
		},
	})
	if err != nil {
		return nil, err
	}
	if l.Channel, err = l.connection.Channel(); err != nil {
		return nil, err
	}
	if err := errors.Join(l.Confirm(false), l.declareTasks(), l.declareEvents()); err != nil {
		return nil, err
	}
	return l, nil
}

// cut ends any call that is waiting, which the library does not do when a context ends.
func (l *link) cut() {
	if l.socket != nil {
		_ = l.socket.Close()
	}
}

func (l *link) close() {
	_ = l.connection.CloseDeadline(time.Now().Add(time.Second)) // whatever matters has been confirmed, or will be repeated
	l.cut()
}

type message struct {
	exchange, key string
	amqp.Publishing
}

// publish returns nil once the broker has confirmed every message.
func (l *link) publish(ctx context.Context, messages ...message) (err error) {
	confirmations := make([]*amqp.DeferredConfirmation, len(messages))
	for i, m := range messages {
		m.DeliveryMode = amqp.Persistent
		confirmations[i], err = l.PublishWithDeferredConfirmWithContext(ctx, m.exchange, m.key, false, false, m.Publishing)
		if err != nil {
			return err
		}
	}
	for _, confirmation := range confirmations {
		if taken, err := confirmation.WaitContext(ctx); err != nil {
			return err
		} else if !taken {
			return errors.New("a message was not confirmed")
		}
	}
	return nil
}
