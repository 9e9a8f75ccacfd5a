package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/pharos-server/pharos/internal/config"
)

// tidyEnvironment undoes what settings files add: spaces, a carriage return, quotes, a name with no value.
// It then reads the secrets that are in files, and ends the process if it cannot.
func tidyEnvironment() {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if !strings.HasPrefix(name, "PHAROS_") {
			continue
		}
		// Neither call can fail for a name that is already set.
		if value = unquote(strings.TrimSpace(value)); value == "" {
			_ = os.Unsetenv(name)
		} else {
			_ = os.Setenv(name, value)
		}
	}
	if err := config.ReadSecretFiles(); err != nil {
		fmt.Fprintln(os.Stderr, "pharos: error:", err)
		os.Exit(1)
	}
}

// settingNames lists the variables of every command, as all the commands of an installation are given the same ones.
func settingNames(cli *kong.Application) (names []string) {
	for _, command := range cli.Leaves(false) {
		for _, flag := range slices.Concat(command.AllFlags(false)...) {
			names = append(names, flag.Envs...)
		}
	}
	return names
}

// unquote takes off the quotes that a shell would, and that `docker run --env-file` leaves on.
func unquote(value string) string {
	if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		return value[1:last]
	}
	return value
}
