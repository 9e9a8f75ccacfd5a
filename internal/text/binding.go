package text

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Owners maps the Keys of user names to users' ids.
type Owners map[string]int64

// Mentions is the stored form of Owners: who had the names in a text when it was written. Each line has an id, a space
// and a name.
type Mentions string

// AllReadings is the sorted set of names that some mentions may stand for.
func AllReadings(mentions []string) []string {
	var names []string
	for _, mention := range mentions {
		names = append(names, MentionReadings(mention)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Of keeps, for each mention, the longest of its readings that has an owner.
func (o Owners) Of(mentions []string) Owners {
	meant := Owners{}
	for _, mention := range mentions {
		if name := o.reading(mention); name != "" {
			meant[name] = o[name]
		}
	}
	return meant
}

func (o Owners) reading(mention string) string {
	for _, name := range MentionReadings(mention) {
		if o[name] != 0 {
			return name
		}
	}
	return ""
}

// IDs are the owners, in ascending order.
func (o Owners) IDs() []int64 { return slices.Compact(slices.Sorted(maps.Values(o))) }

// Encode gives the same for equal maps.
func (o Owners) Encode() Mentions {
	var lines []byte
	for _, name := range slices.Sorted(maps.Keys(o)) {
		lines = fmt.Appendln(lines, o[name], name)
	}
	return Mentions(lines)
}

// Decode undoes Encode.
func (m Mentions) Decode() Owners {
	owners := Owners{}
	for line := range strings.Lines(string(m)) {
		id, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		owners[name], _ = strconv.ParseInt(id, 10, 64)
	}
	return owners
}
