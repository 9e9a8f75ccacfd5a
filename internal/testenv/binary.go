package testenv

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Binary builds the command into a folder, as make build would but with more tags, and gives its path.
func Binary(folder string, tags ...string) (string, error) {
	binary := filepath.Join(folder, strings.Join(append([]string{"pharos"}, tags...), "-"))
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-tags", strings.Join(append(tags, "nodynamic"), ","),
		"-o", binary, "github.com/pharos-server/pharos/cmd/pharos")
	build.Env = append(build.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return binary, nil
}
