// Package relay hands what has happened in the product to RabbitMQ, at least once, by way of an outbox.
package relay

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/publication"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/broker"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	// publicationsAtOnce is how many writes' events go to the broker in one step.
	publicationsAtOnce = 50
	// claimSeconds is how long other workers leave alone what one has taken.
	claimSeconds  = 120
	recordTimeout = 10 * time.Second
)

// Relay stores events, and sends them on.
type Relay struct {
	DB  *database.DB
	Log *changelog.Log
	// Broker is nil when there is none.
	Broker *broker.Broker
}

// numbered has an id by which a consumer can tell a repeat.
type numbered struct {
	ID uuid.UUID `json:"id"`
	event.Published
}

// IsOn reports whether events go anywhere.
func (r *Relay) IsOn() bool { return r.Broker != nil }

// Store keeps events for the broker. With no broker it does nothing.
func (r *Relay) Store(ctx context.Context, tx *changelog.Tx, events []event.Published) error {
	if !r.IsOn() {
		return nil
	}
	return database.InChunks(events, func(chunk []event.Published) error {
		stored := make([]numbered, len(chunk))
		for i, happened := range chunk {
			stored[i] = numbered{ID: uuid.New(), Published: happened}
		}
		encoded, err := json.Marshal(stored)
		if err != nil {
			return err
		}
		return tx.Publication.Create().SetEvents(encoded).SetDueTime(0).Exec(ctx)
	})
}

// Send hands stored events to the broker, until none is left.
func (r *Relay) Send(ctx context.Context) error {
	for r.IsOn() {
		if found, err := duePublications(r.DB.Client).Exist(ctx); !found || err != nil {
			return err
		}
		if err := r.sendSome(ctx); err != nil {
			return err
		}
	}
	return nil
}

func duePublications(db *ent.Client) *ent.PublicationQuery {
	return db.Publication.Query().Where(publication.DueTimeLTE(time.Now().Unix()))
}

func (r *Relay) sendSome(ctx context.Context) error {
	ids, err := changelog.WriteFor(ctx, r.Log, func(ctx context.Context, tx *changelog.Tx) ([]int64, error) {
		ids, err := duePublications(tx.Client).Order(publication.ByDueTime(), publication.ByID()).Limit(publicationsAtOnce).IDs(ctx)
		if err != nil {
			return nil, err
		}
		return ids, tx.Publication.Update().Where(publication.IDIn(ids...)).SetDueTime(tx.Now + claimSeconds).Exec(ctx)
	})
	if len(ids) == 0 || err != nil {
		return err
	}
	failure := r.publish(ctx, ids)

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	return errors.Join(failure, r.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if failure != nil {
			return tx.Publication.Update().Where(publication.IDIn(ids...)).SetDueTime(0).Exec(ctx)
		}
		_, err := tx.Publication.Delete().Where(publication.IDIn(ids...)).Exec(ctx)
		return err
	}))
}

func (r *Relay) publish(ctx context.Context, ids []int64) error {
	rows, err := r.DB.Client.Publication.Query().Where(publication.IDIn(ids...)).Order(publication.ByID()).All(ctx)
	if err != nil {
		return err
	}
	var events []broker.Event
	for _, row := range rows {
		var stored []numbered
		if err := json.Unmarshal(row.Events, &stored); err != nil {
			return err
		}
		for _, e := range stored {
			body, err := json.Marshal(e)
			if err != nil {
				return err
			}
			events = append(events, broker.Event{ID: e.ID.String(), Type: e.Type, JSON: body})
		}
	}
	return database.InChunks(events, func(chunk []broker.Event) error { return r.Broker.Publish(ctx, chunk) })
}
