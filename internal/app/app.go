// Package app wires the parts together, and runs them as a server.
package app

import (
	"context"
	"errors"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/pharos-server/pharos/graph"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/feed"
	"github.com/pharos-server/pharos/internal/platform/blob"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
	"github.com/pharos-server/pharos/internal/platform/redisconn"
	"github.com/pharos-server/pharos/internal/relay"
	"github.com/pharos-server/pharos/internal/transfer"
)

// App is one node of an installation.
type App struct {
	graph.Features

	DB       *database.DB
	Log      *changelog.Log
	Blobs    blob.Store
	Worker   *outbox.Worker
	Rankings *feed.Rankings
	Relay    *relay.Relay
	Importer *transfer.Importer
	Exporter *transfer.Exporter

	// redis is nil when there is none.
	redis   redis.UniversalClient
	caches  *cache.Cache
	closers []func() error

	hasPublicURL bool
}

// Open connects to the stores and migrates the database. It does not wait for Redis.
func Open(ctx context.Context, settings config.Store) (*App, error) {
	a := &App{}
	if err := a.connect(ctx, settings); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	if err := a.wire(ctx, settings); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) connect(ctx context.Context, settings config.Store) (err error) {
	if settings.RedisURL != "" {
		if a.redis, err = redisconn.Open(settings.RedisURL); err != nil {
			return err
		}
		redisconn.Trace(a.redis)
		a.closers = append(a.closers, a.redis.Close)
	}
	if a.Blobs, err = blob.New(settings.S3URL, settings.DataDir); err != nil {
		return err
	}
	if a.DB, err = database.Open(ctx, settings.MySQLDSN, settings.DataDir); err != nil {
		return err
	}
	a.closers = append(a.closers, a.DB.Close)
	if a.Log, err = changelog.Open(ctx, a.DB); err != nil {
		return err
	}
	a.closers = append(a.closers, a.Log.Close)
	return nil
}

// Close lets go of the stores.
func (a *App) Close() error {
	var errs []error
	for _, closePart := range slices.Backward(a.closers) {
		errs = append(errs, closePart())
	}
	a.closers = nil
	return errors.Join(errs...)
}
