package broker

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
	"golang.org/x/sync/errgroup"
)

// The queues of tasks, besides one for each of the Delays.
const (
	TaskQueue = "pharos.letters"
	DeadQueue = TaskQueue + ".dead"
)

const (
	deadLife       = 14 * 24 * time.Hour
	urgentPriority = 5
)

// Delays are the waits that a task can ask for. Each has a queue, because only the head of a queue expires.
var Delays = [...]time.Duration{2 * time.Second, 30 * time.Second, 5 * time.Minute, 30 * time.Minute}

// Task names work whose details are in the database.
type Task struct {
	ID     int64
	Urgent bool
}

// Outcome says what becomes of a task. Its zero value means that the task is done.
type Outcome struct {
	// RetryAfter is one of the Delays.
	RetryAfter time.Duration
	Dead       bool
}

func delayQueue(delay time.Duration) string {
	return fmt.Sprintf("%s.wait.%.0fs", TaskQueue, delay.Seconds())
}

func (l *link) declareTasks() error {
	leadingTo := func(queue, key string, value int64) amqp.Table {
		return amqp.Table{
			key: value, "x-dead-letter-exchange": "", "x-dead-letter-routing-key": queue,
			"x-dead-letter-strategy": "at-least-once", "x-overflow": "reject-publish",
		}
	}
	queues := map[string]amqp.Table{
		DeadQueue: {"x-message-ttl": deadLife.Milliseconds()},
		// An outage has a task delivered any number of times, through no fault of its own.
		TaskQueue: leadingTo(DeadQueue, "x-delivery-limit", -1),
	}
	for _, delay := range Delays {
		queues[delayQueue(delay)] = leadingTo(TaskQueue, "x-message-ttl", delay.Milliseconds())
	}
	for name, arguments := range queues {
		arguments[amqp.QueueTypeArg] = amqp.QueueTypeQuorum
		if _, err := l.QueueDeclare(name, true, false, false, false, arguments); err != nil {
			return err
		}
	}
	return nil
}

// Backlog counts the tasks that await a consumer. It fails if the queue has gone, and the next call declares it anew.
func (b *Broker) Backlog(ctx context.Context) (count int, err error) {
	err = b.use(ctx, func(_ context.Context, l *link) error {
		queue, err := l.QueueDeclarePassive(TaskQueue, true, false, false, false, nil)
		count = queue.Messages
		return err
	})
	return count, err
}

// Enqueue returns nil once the broker has stored every task.
func (b *Broker) Enqueue(ctx context.Context, tasks []Task) error {
	messages := make([]message, len(tasks))
	for i, task := range tasks {
		messages[i] = message{key: TaskQueue, Publishing: amqp.Publishing{Body: strconv.AppendInt(nil, task.ID, 10)}}
		if task.Urgent {
			messages[i].Priority = urgentPriority
		}
	}
	return b.use(ctx, func(ctx context.Context, l *link) error { return l.publish(ctx, messages...) })
}

// Handler does a task. An error means that no task can be done just now.
type Handler func(ctx context.Context, id int64) (Outcome, error)

// Consume does tasks, several at once, until ctx ends or something fails. Those that are unfinished stay queued.
func (b *Broker) Consume(ctx context.Context, atOnce int, handle Handler) error {
	l, err := connect(ctx, b.url)
	if err != nil {
		return err
	}
	defer l.close()
	deliveries, err := l.subscribe(ctx, 2*atOnce)
	if err != nil {
		return err
	}
	consumers, ctx := errgroup.WithContext(ctx)
	for range atOnce {
		consumers.Go(func() error {
			for {
				select {
				case <-ctx.Done():
					return ctx.Err()
				case delivery, open := <-deliveries:
					if !open {
						return errors.New("the connection to RabbitMQ was lost")
					}
					if err := l.settle(ctx, delivery, handle); err != nil {
						return err
					}
				}
			}
		})
	}
	return consumers.Wait()
}

func (l *link) subscribe(ctx context.Context, prefetch int) (<-chan amqp.Delivery, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer context.AfterFunc(ctx, l.cut)()
	if err := l.Qos(prefetch, 0, false); err != nil {
		return nil, err
	}
	return l.Consume(TaskQueue, "", false, false, false, false, nil)
}

func (l *link) settle(ctx context.Context, delivery amqp.Delivery, handle Handler) error {
	id, err := strconv.ParseInt(string(delivery.Body), 10, 64)
	if err != nil {
		return delivery.Reject(false)
	}
	outcome, err := handle(ctx, id)
	// A broker that is short of memory stops reading but keeps up its heartbeat, so a write to it could wait for ever.
	defer time.AfterFunc(timeout, l.cut).Stop()
	switch {
	case err != nil:
		return err
	case outcome.Dead:
		return delivery.Reject(false)
	case outcome.RetryAfter > 0:
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		again := amqp.Publishing{Body: delivery.Body, Priority: delivery.Priority}
		if err := l.publish(ctx, message{key: delayQueue(outcome.RetryAfter), Publishing: again}); err != nil {
			return err
		}
	}
	return delivery.Ack(false)
}
