package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/demo"
)

type serveCommand struct {
	config.Store  `embed:""`
	config.Server `embed:""`
}

func (c *serveCommand) Validate() error { return errors.Join(c.Store.Validate(), c.Server.Validate()) }

func (c *serveCommand) Run(ctx context.Context) error {
	return withApp(ctx, c.Store, func(a *app.App) error {
		server, err := a.Listen(ctx, c.Server)
		if err != nil {
			return err
		}
		slog.InfoContext(ctx, "serving", "api", server.URL()+"/graphql", "playground", server.URL()+"/playground",
			"database", databaseName(c.Store))
		defer slog.InfoContext(ctx, "stopped")
		return server.Serve(ctx)
	})
}

// demoCommand has no settings for stores, so that it can never be pointed at real data.
type demoCommand struct {
	config.Server `embed:""`
}

func (c *demoCommand) Run(ctx context.Context) (err error) {
	store := config.Store{CacheMB: 64, PasswordCost: 10, Weights: config.DefaultWeights()}
	if store.DataDir, err = os.MkdirTemp("", "pharos-demo-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(store.DataDir)) }()
	return withApp(ctx, store, func(a *app.App) error {
		server, err := a.ListenAsDemo(ctx, c.Server)
		if err != nil {
			return err
		}
		fmt.Print(demo.Welcome(server.URL()))
		return server.Serve(ctx)
	})
}

type workerCommand struct {
	config.Store `embed:""`
}

func (c *workerCommand) Run(ctx context.Context) error {
	return withApp(ctx, c.Store, func(a *app.App) error {
		slog.InfoContext(ctx, "working")
		a.Work(ctx)
		return nil
	})
}
