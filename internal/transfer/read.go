package transfer

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLineBytes  = 16 << 20
	linesPerBatch = 2000
	bytesPerBatch = 4 << 20
)

// line is a line of the file, decoded and with its values checked.
type line struct {
	number int
	entry  any
}

// format is the JSON of one type of line.
type format interface {
	// entry checks the values, and gives what that type's loader takes.
	entry() (any, error)
}

var formats = map[string]func() format{
	"user":  func() format { return new(userLine) },
	"group": func() format { return new(groupLine) },
	"tweet": func() format { return new(tweetLine) },
}

// typed is the key that every line has.
type typed struct {
	Type string `json:"type"`
}

// readBatches sends every line before the first that is bad.
func readBatches(ctx context.Context, file io.Reader, batches chan<- []line) error {
	scanner := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(encoding.Nop.NewDecoder())))
	scanner.Buffer(make([]byte, 64<<10), maxLineBytes)
	var batch []line
	var size int
	send := func() error {
		if len(batch) == 0 {
			return nil
		}
		select {
		case batches <- batch:
			batch, size = nil, 0
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	number := 1
	for ; scanner.Scan(); number++ {
		text := bytes.TrimSpace(scanner.Bytes())
		if len(text) == 0 {
			continue
		}
		entry, err := decode(text)
		if err != nil {
			return errors.Join(send(), &LineError{Number: number, Cause: err})
		}
		if batch, size = append(batch, line{number, entry}), size+len(text); len(batch) == linesPerBatch || size > bytesPerBatch {
			if err := send(); err != nil {
				return err
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return errors.Join(send(), &LineError{Number: number, Cause: fmt.Errorf("it is over %d MB", maxLineBytes>>20)})
	}
	return errors.Join(send(), scanner.Err())
}

func decode(text []byte) (any, error) {
	var head typed
	if err := json.Unmarshal(text, &head, json.MatchCaseInsensitiveNames(true)); err != nil {
		return nil, explain(err)
	}
	newFormat, known := formats[strings.ToLower(strings.TrimSpace(head.Type))]
	if !known {
		return nil, fmt.Errorf("type must be one of %s, not %q", strings.Join(slices.Sorted(maps.Keys(formats)), ", "), head.Type)
	}
	decoded := newFormat()
	// A misspelt "permissions" must not publish a private tweet.
	if err := json.Unmarshal(text, decoded, json.MatchCaseInsensitiveNames(true), json.RejectUnknownMembers(true)); err != nil {
		return nil, explain(err)
	}
	return decoded.entry()
}

// explain rewords the decoder's errors, which speak of Go's types.
func explain(err error) error {
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return fmt.Errorf("it is not one JSON object on one line of UTF-8: %s", strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	key := strings.Join(slices.Collect(wrong.JSONPointer.Tokens()), ".")
	switch {
	case key == "":
		return errors.New("it is not a JSON object; the file needs one object on each line")
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("unknown key %q", key)
	case errors.Is(err, errValue):
		return fmt.Errorf("%s: %w", key, wrong.Err)
	default:
		return fmt.Errorf("%s has a value of the wrong type", key)
	}
}
