package main

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
)

type versionCommand struct{}

// Run prints the version that Go takes from the tag or the commit at build time.
func (versionCommand) Run() error {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary was built without its version")
	}
	_, err := fmt.Printf("pharos %s %s/%s %s\n", build.Main.Version, runtime.GOOS, runtime.GOARCH, build.GoVersion)
	return err
}
