//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/pharos-server/pharos/internal/testenv"
)

var binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "pharos-binary-")
	if err != nil {
		return err
	}
	if binary, err = testenv.Binary(dir); err != nil {
		return errors.Join(err, os.RemoveAll(dir))
	}
	m.Run()
	return os.RemoveAll(dir)
}
