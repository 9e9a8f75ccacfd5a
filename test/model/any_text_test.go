package model_test

import (
	"fmt"
	"strings"

	"github.com/pharos-server/pharos/test/model"
)

// The vocabulary is small so that filters find something. It has spellings that must match, and accents that must not.
var (
	hashtags   = []string{"go", "Go", "ＧＯ", "café", "CAFÉ", "cafe", "東京", "news"}
	locations  = []string{"Taipei", "TAIPEI", "Zürich", "Zurich", "New York", "York"}
	categories = []string{"Sport", "Finance", "Tech", "News"}
)

func (d dice) anyText() model.Text {
	return model.Text{
		Content:  fmt.Sprint("text ", d.IntN(1e6), maybe(d, 50, " #"+pick(d, hashtags)), maybe(d, 20, " @"+d.anyName())),
		Title:    maybe(d, 30, fmt.Sprint("Title ", d.IntN(10))),
		Category: maybe(d, 75, pick(d, categories)),
		Location: maybe(d, 75, pick(d, locations)),
		Given:    each(few(d, hashtags, 2), func(name string) string { return maybe(d, 50, "#") + name }),
	}
}

// namesOf are the two names between which a user changes.
func namesOf(user model.UserID) []string {
	return []string{fmt.Sprint("user", user), fmt.Sprint("alias", user)}
}

func (d dice) anyName() string { return pick(d, namesOf(pick(d, d.cast))) }

// anyPatch may set, clear or leave each field. Now and then it changes nothing, or empties the content.
func (d dice) anyPatch() model.Patch {
	text := d.anyText()
	if d.chance(8) {
		text.Content = ""
	}
	return model.Patch{
		Content: maybe(d, 50, &text.Content), Title: maybe(d, 30, &text.Title), Given: maybe(d, 30, &text.Given),
		Category: maybe(d, 30, &text.Category), Location: maybe(d, 30, &text.Location),
	}
}

const filterCombinations = 1 << 5

// anyFilter sets any combination of conditions. Most come from the example, so that they find something.
func (d dice) anyFilter(example *model.Tweet) model.Filter {
	filter := model.Filter{
		Author: pick(d, d.cast), Parent: pick(d, neverMade).ID,
		Hashtag: pick(d, hashtags), Category: pick(d, categories), Location: pick(d, locations),
	}
	if example != nil && example.Version() > 0 && d.chance(90) {
		text := example.Latest()
		filter = model.Filter{
			Author: example.Author, Parent: idOf(example.Parent),
			Hashtag: pick(d, text.Hashtags), Category: text.Category, Location: text.Location,
		}
	}
	if d.chance(30) {
		filter.Hashtag, filter.Location = strings.TrimPrefix(filter.Hashtag, "#"), strings.ToLower(filter.Location)
	}
	return keepConditions(filter, d.IntN(filterCombinations))
}

// keepConditions keeps one condition of the filter for each bit that is set.
func keepConditions(f model.Filter, bits int) model.Filter {
	return model.Filter{
		Author: ifSet(bits&1, f.Author), Parent: ifSet(bits&2, f.Parent), Hashtag: ifSet(bits&4, f.Hashtag),
		Category: ifSet(bits&8, f.Category), Location: ifSet(bits&16, f.Location),
	}
}

func ifSet[T any](bit int, value T) (zero T) {
	if bit == 0 {
		return zero
	}
	return value
}
