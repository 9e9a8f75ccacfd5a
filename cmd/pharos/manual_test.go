package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func manualPage(t *testing.T, name string) string {
	page, err := os.ReadFile("../../docs/" + name)
	require.NoError(t, err)
	return string(page)
}

func everyCommand(t *testing.T) []*kong.Node {
	parser, err := kong.New(&commands{})
	require.NoError(t, err)
	return parser.Model.Leaves(false)
}

func TestTheManualHasEverySettingWithItsDefault(t *testing.T) {
	t.Parallel()
	// A default in backquotes is a value, and any other says what the embedded part does.
	row := regexp.MustCompile("(?m)^\\| `(PHAROS_\\w+)` \\| (?:`([^`]*)` \\|)?")
	documented := map[string]string{}
	for _, cells := range row.FindAllStringSubmatch(manualPage(t, "configuration.md"), -1) {
		require.NotContains(t, documented, cells[1])
		documented[cells[1]] = cells[2]
	}
	settings := map[string]string{}
	for _, command := range everyCommand(t) {
		for _, flags := range command.AllFlags(false) {
			for _, flag := range flags {
				for _, name := range flag.Envs {
					settings[name] = flag.Default
				}
			}
		}
	}
	assert.Equal(t, settings, documented)
}

func TestTheManualHasEveryCommand(t *testing.T) {
	t.Parallel()
	page := manualPage(t, "operations.md")
	for _, command := range everyCommand(t) {
		assert.Contains(t, page, "`pharos "+command.Path())
	}
}
