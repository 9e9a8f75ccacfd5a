package transfer

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/text"
)

var errValue = errors.New("bad value")

// scalarText is the text of a JSON string or number, and empty for null.
func scalarText(encoded []byte) string {
	var text string
	if json.Unmarshal(encoded, &text) != nil {
		text = string(encoded)
	}
	return strings.TrimSpace(text)
}

// wholeNumber also reads 7.0, as a table with gaps in a column writes it.
func wholeNumber(text string) (int64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return int64(number), err == nil && number == math.Trunc(number) && math.Abs(number) <= ident.Max
}

// numberID is the id of a user or group, as 1 or "1". It is zero if it is left out, null or blank.
type numberID int64

func (id *numberID) UnmarshalJSON(encoded []byte) error {
	text := scalarText(encoded)
	number, whole := wholeNumber(text)
	if text != "" && (!whole || number < 1) {
		return fmt.Errorf("%w %.50q: an id is a whole number from 1", errValue, text)
	}
	*id = numberID(number)
	return nil
}

// listedID is a numberID in a list, where a gap cannot mean "left out".
type listedID numberID

func (id *listedID) UnmarshalJSON(encoded []byte) error {
	if scalarText(encoded) == "" {
		return fmt.Errorf("%w %s: a list of ids has no gaps", errValue, encoded)
	}
	return (*numberID)(id).UnmarshalJSON(encoded)
}

func numbers(ids []listedID) []int64 {
	converted := make([]int64, len(ids))
	for i, id := range ids {
		converted[i] = int64(id)
	}
	return converted
}

// tweetID is a UUID. It is uuid.Nil if it is left out, null or blank.
type tweetID uuid.UUID

func (id *tweetID) UnmarshalJSON(encoded []byte) error {
	text := scalarText(encoded)
	if *id = tweetID(ident.UUID(text)); text != "" && uuid.UUID(*id) == uuid.Nil {
		return fmt.Errorf("%w %.50q: a tweet's id is a UUID, and not all zeros", errValue, text)
	}
	return nil
}

// timestamp is Unix seconds, or an ISO 8601 date or time. One with no zone is in UTC.
type timestamp struct {
	seconds int64
	given   bool
	// mayBeDate is set for a number that someone may have meant as a year or a day.
	mayBeDate bool
}

var digitsOfDate = regexp.MustCompile(`^(1[89]|20)\d\d((0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])?)?$`)

var timeLayouts = []string{
	"2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05",
	"2006-01-02T15:04Z07:00", "2006-01-02T15:04", "2006-1-2", "2006-1",
}

func (t *timestamp) UnmarshalJSON(encoded []byte) error {
	typed := scalarText(encoded)
	if t.given = typed != ""; !t.given {
		return nil
	}
	if seconds, err := strconv.ParseFloat(typed, 64); err == nil {
		t.mayBeDate = digitsOfDate.MatchString(typed)
		if t.seconds = int64(math.Floor(seconds)); seconds >= text.FirstSecond && seconds <= text.LastSecond {
			return nil
		}
		return fmt.Errorf("%w %.50s: times are in seconds, not milliseconds, and end with the year 9999",
			errValue, typed)
	}
	iso := strings.ReplaceAll(strings.Replace(strings.ToUpper(typed), " ", "T", 1), " ", "")
	iso = strings.NewReplacer("/", "-", "UTC", "Z").Replace(iso)
	for _, layout := range timeLayouts {
		if parsed, err := time.Parse(layout, iso); err == nil {
			if t.seconds = parsed.Unix(); t.seconds < text.FirstSecond || t.seconds > text.LastSecond {
				return fmt.Errorf("%w %.50q: times are in the years 1 to 9999", errValue, typed)
			}
			return nil
		}
	}
	return fmt.Errorf("%w %.50q: write Unix seconds, or the year first, as in 2026-01-31T09:30:00Z", errValue, typed)
}

func (t timestamp) or(fallback int64) int64 {
	if t.given {
		return t.seconds
	}
	return fallback
}

// flag is true or false, also as a spreadsheet writes them.
type flag struct{ value, given bool }

func (f *flag) UnmarshalJSON(encoded []byte) (err error) {
	typed := scalarText(encoded)
	if f.given = typed != ""; !f.given {
		return nil
	}
	if f.value, err = strconv.ParseBool(strings.ToLower(typed)); err != nil {
		return fmt.Errorf("%w %.50q: write true or false", errValue, typed)
	}
	return nil
}

func (f flag) or(fallback bool) bool { return f.value || !f.given && fallback }

// enumValue is in upper case, however it was typed.
type enumValue string

func (v *enumValue) UnmarshalJSON(encoded []byte) error {
	*v = enumValue(strings.ToUpper(scalarText(encoded)))
	return nil
}

func required(key string, given bool) error {
	if given {
		return nil
	}
	return fmt.Errorf("%s is missing", key)
}
