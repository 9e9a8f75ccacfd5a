package config

import (
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const prefix = "PHAROS_"

// CheckNames refuses a variable that looks like a misspelt setting, since to go on might quietly use the embedded store.
// It warns of any other that has the prefix and is not among the settings. No value is shown.
func CheckNames(settings []string) error {
	for _, name := range secrets {
		settings = append(settings, name+"_FILE")
	}
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		tidy := strings.ToUpper(strings.Trim(name, " \uFEFF"))
		if !strings.HasPrefix(tidy, prefix) || slices.Contains(settings, name) || isForOthers(name) {
			continue
		}
		edits := func(setting string) int { return levenshtein.ComputeDistance(tidy, setting) }
		nearest := slices.MinFunc(settings, func(a, b string) int { return edits(a) - edits(b) })
		if edits(nearest) <= len(tidy[len(prefix):])/3 {
			return fmt.Errorf("%q is not a setting; rename it to %s, or unset it", name, nearest)
		}
		slog.Warn("this variable is not a setting, and has no effect; pharos serve --help lists them", "name", name)
	}
	return nil
}

// isForOthers knows the tests' variables, and those that Kubernetes sets for a service such as pharos or pharos-mysql.
func isForOthers(name string) bool {
	for _, suffix := range []string{"_SERVICE_", "_PORT"} {
		if service, _, found := strings.Cut(name, suffix); found && os.Getenv(service+"_SERVICE_HOST") != "" {
			return true
		}
	}
	return strings.HasPrefix(name, prefix+"TEST_")
}
