package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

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

	ModelDir string `env:"PHAROS_MODEL_DIR" help:"A folder that holds the embedding model. Default: downloaded once."`
}

func (c *demoCommand) Run(ctx context.Context) (err error) {
	store := config.DefaultStore()
	store.PasswordCost, store.ModelDir = 10, c.ModelDir
	// The model is too big to download for each run.
	if cache, err := os.UserCacheDir(); err == nil {
		store.ModelDownloads = filepath.Join(cache, "pharos", "models")
	}
	if store.DataDir, err = os.MkdirTemp("", "pharos-demo-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(store.DataDir)) }()
	return withApp(ctx, store, func(a *app.App) error {
		server, err := a.ListenAsDemo(ctx, c.Server)
		if err != nil {
			return err
		}
		fmt.Print(demo.Welcome(server.URL(), server.HasWebApp()))
		return server.Serve(ctx)
	})
}

type workerCommand struct {
	config.Store   `embed:""`
	config.Monitor `embed:""`
}

func (c *workerCommand) Run(ctx context.Context) error {
	return withApp(ctx, c.Store, func(a *app.App) error {
		slog.InfoContext(ctx, "working")
		return a.Monitored(ctx, c.Monitor, a.Work)
	})
}
