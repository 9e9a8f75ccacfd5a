package main

import (
	"log/slog"
	"os"

	"github.com/alecthomas/kong"

	"github.com/pharos-server/pharos/internal/config"
)

// observed runs a command with logging set up.
func observed(settings config.Log, command *kong.Context) error {
	slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: settings.LogLevel})))
	return command.Run()
}
