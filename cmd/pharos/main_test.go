//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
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
	binary = filepath.Join(dir, "pharos")
	output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".").CombinedOutput()
	if err != nil {
		return errors.Join(fmt.Errorf("go build: %w\n%s", err, output), os.RemoveAll(dir))
	}
	m.Run()
	return os.RemoveAll(dir)
}
