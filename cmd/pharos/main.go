// Command pharos is the Pharos server and its operator's tools.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/pharos-server/pharos/internal/config"
)

type commands struct {
	config.Log `embed:""`

	Serve   serveCommand   `cmd:"" help:"Migrate the database, then serve the API."`
	Demo    demoCommand    `cmd:"" help:"Serve a sample community on loopback, from a throw-away directory."`
	Worker  workerCommand  `cmd:"" help:"Do background work, for servers started with --no-worker."`
	Mailer  mailerCommand  `cmd:"" help:"Send the e-mail that RabbitMQ brings."`
	Mail    mailCommand    `cmd:"" help:"List, retry or discard e-mail that could not be sent."`
	Import  importCommand  `cmd:"" help:"Load users, groups, tweets, storybooks and all that goes with them from JSON Lines."`
	Export  exportCommand  `cmd:"" help:"Write everything as JSON Lines, for import to read."`
	Backup  backupCommand  `cmd:"" help:"Copy the database and the images into one file, while servers go on."`
	Restore restoreCommand `cmd:"" help:"Fill an empty installation from a backup."`
	Token   tokenCommand   `cmd:"" help:"Print a bearer token for each user."`
	Admin   adminCommand   `cmd:"" help:"Choose the administrators."`
	Account accountCommand `cmd:"" help:"Act for someone who cannot sign in, as when they are suspended."`
	Reindex reindexCommand `cmd:"" help:"Rebuild the timelines, counts, ranking and vectors, and outdate every cache."`
	Version versionCommand `cmd:"" help:"Print the version."`
	Schema  schemaCommand  `cmd:"" help:"Print the GraphQL schema, for code generators."`
}

func main() {
	tidyEnvironment()
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	var cli commands
	command := kong.Parse(&cli,
		kong.Name("pharos"),
		kong.Description("A GraphQL server for communities where authors decide who sees and edits what they write."),
		kong.BindTo(ctx, (*context.Context)(nil)))
	command.FatalIfErrorf(observed(cli.Log, command))
}
