package text

import (
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/pharos-server/pharos/internal/fault"
)

// The Unix times of the years 1 to 9999.
const (
	FirstSecond = -62135596800
	LastSecond  = 253402300799
)

var (
	spacedDash  = regexp.MustCompile(` ?- ?`)
	timeOfDay   = regexp.MustCompile(`[Tt ]\d\d?:.*`)
	dateMarks   = strings.NewReplacer("/", "-", ".", "-", "年", "-", "月", "-", "日", "", ",", "")
	dateLayouts = []string{"2006-1-2", "20060102", "2006 1 2", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006"}
)

// Date reads a day that can be read in only one way. Any time of day after it is dropped.
func Date(field, typed string) (time.Time, error) {
	tidy := timeOfDay.ReplaceAllString(strings.Join(strings.Fields(width.Fold.String(typed)), " "), "")
	tidy = spacedDash.ReplaceAllString(dateMarks.Replace(tidy), "-")
	for _, layout := range dateLayouts {
		if day, err := time.Parse(layout, strings.TrimSpace(tidy)); err == nil {
			return day, nil
		}
	}
	return time.Time{}, fault.BadInput(field, "%s must be a real day, with the year first, as in 1990-05-17", field)
}
