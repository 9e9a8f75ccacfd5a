package email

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

// publicationsAtOnce is how many writes' events go to the broker in one step.
const publicationsAtOnce = 50

// numbered has an id by which a consumer can tell a repeat.
type numbered struct {
	ID uuid.UUID `json:"id"`
	event.Published
}

// Publishes reports whether events go anywhere.
func (p *Post) Publishes() bool { return p.Broker != nil }

// Publish stores events for the broker. With no broker it does nothing.
func (p *Post) Publish(ctx context.Context, tx *changelog.Tx, events []event.Published) error {
	if !p.Publishes() {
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

// Relay hands stored events to the broker, until none is left.
func (p *Post) Relay(ctx context.Context) error {
	for p.Publishes() {
		if found, err := duePublications(p.DB.Client).Exist(ctx); !found || err != nil {
			return err
		}
		if err := p.relaySome(ctx); err != nil {
			return err
		}
	}
	return nil
}

func duePublications(db *ent.Client) *ent.PublicationQuery {
	return db.Publication.Query().Where(publication.DueTimeLTE(time.Now().Unix()))
}

func (p *Post) relaySome(ctx context.Context) error {
	ids, err := changelog.WriteFor(ctx, p.Log, func(ctx context.Context, tx *changelog.Tx) ([]int64, error) {
		ids, err := duePublications(tx.Client).Order(publication.ByDueTime(), publication.ByID()).Limit(publicationsAtOnce).IDs(ctx)
		if err != nil {
			return nil, err
		}
		return ids, tx.Publication.Update().Where(publication.IDIn(ids...)).SetDueTime(tx.Now + claimSeconds).Exec(ctx)
	})
	if len(ids) == 0 || err != nil {
		return err
	}
	failure := p.relay(ctx, ids)

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	return errors.Join(failure, p.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if failure != nil {
			return tx.Publication.Update().Where(publication.IDIn(ids...)).SetDueTime(0).Exec(ctx)
		}
		_, err := tx.Publication.Delete().Where(publication.IDIn(ids...)).Exec(ctx)
		return err
	}))
}

func (p *Post) relay(ctx context.Context, ids []int64) error {
	rows, err := p.DB.Client.Publication.Query().Where(publication.IDIn(ids...)).Order(publication.ByID()).All(ctx)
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
	return database.InChunks(events, func(chunk []broker.Event) error { return p.Broker.Publish(ctx, chunk) })
}
