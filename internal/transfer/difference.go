package transfer

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
)

// maxNamedIDs is how many of the ids by which two lists differ a message names.
const maxNamedIDs = 10

// difference is how a line differs from what is stored.
type difference struct {
	// about names the thing, such as "group 50".
	about   string
	changes []string
	// fixed are the changes that not even an update makes.
	fixed []string
}

func differenceIn(format string, args ...any) *difference {
	return &difference{about: fmt.Sprintf(format, args...)}
}

// compare notes a value that differs, and reports whether it does.
func (d *difference) compare(key string, stored, given any) bool {
	return note(&d.changes, key, stored, given)
}

// compareFixed is compare for a value that cannot be changed.
func (d *difference) compareFixed(key string, stored, given any) { note(&d.fixed, key, stored, given) }

func note(to *[]string, key string, stored, given any) bool {
	was, is := asJSON(stored), asJSON(given)
	if was != is {
		*to = append(*to, fmt.Sprintf("%s is %s, not %s as stored", key, shorten(is), shorten(was)))
	}
	return was != is
}

// asJSON also keeps a user's text from passing control characters to the terminal.
func asJSON(value any) string {
	encoded, _ := json.Marshal(value, json.Deterministic(true)) // all values were read from JSON or from columns
	return string(encoded)
}

func shorten(encoded string) string {
	const length = 60
	if short := fmt.Sprintf("%.*s", length, encoded); short != encoded {
		return short + "…"
	}
	return encoded
}

// compareIDs is compare for two sorted sets.
func (d *difference) compareIDs(key string, stored, given []int64) {
	var ways []string
	for verb, ids := range [][]int64{idset.Without(given, stored), idset.Without(stored, given)} {
		if len(ids) == 0 {
			continue
		}
		way := [...]string{"adds ", "leaves out "}[verb] + asJSON(ids[:min(len(ids), maxNamedIDs)])
		if len(ids) > maxNamedIDs {
			way += fmt.Sprintf(" and %d more", len(ids)-maxNamedIDs)
		}
		ways = append(ways, way)
	}
	if len(ways) > 0 {
		d.changes = append(d.changes, key+" "+strings.Join(ways, " and "))
	}
}

// settle does nothing if there is no difference. Otherwise it calls apply, or refuses the line.
func (im *loader) settle(d *difference, apply func() error) error {
	const differs = "%s differs from what is stored: %s; %s"
	switch {
	case len(d.fixed) > 0:
		return fault.Conflict("id", differs, d.about, strings.Join(d.fixed, "; "), "an import cannot change that")
	case len(d.changes) == 0:
		return nil
	case !im.update:
		return fault.Conflict("id", differs, d.about, strings.Join(d.changes, "; "), "import with --update to apply that")
	}
	im.updated++
	return apply()
}

// byPresence calls add for each run of entries that are new, and compare for each run of those that are stored or on an
// earlier line, in the order of the file. No run of the second kind has a key twice.
func byPresence[E any, K comparable](entries []E, key func(E) K, stored []K, add, compare func([]E) error) (added int, _ error) {
	known := make(map[K]bool, len(entries))
	for _, k := range stored {
		known[k] = true
	}
	for len(entries) > 0 {
		isStored, inRun := known[key(entries[0])], map[K]bool{}
		for _, entry := range entries {
			if k := key(entry); known[k] != isStored || inRun[k] {
				break
			}
			known[key(entry)], inRun[key(entry)] = true, true
		}
		load := compare
		if !isStored {
			load, added = add, added+len(inRun)
		}
		if err := load(entries[:len(inRun)]); err != nil {
			return 0, err
		}
		entries = entries[len(inRun):]
	}
	return added, nil
}
