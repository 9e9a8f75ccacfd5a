package transfer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/pharos-server/pharos/internal/social"
)

// format is the JSON of one type of line.
type format interface {
	// entry checks the values, and gives what that type's loader takes.
	entry() (any, error)
}

var formats = map[string]func() format{
	"user":      func() format { return new(userLine) },
	"group":     func() format { return new(groupLine) },
	"tweet":     func() format { return new(tweetLine) },
	"follow":    func() format { return new(followLine) },
	"like":      func() format { return &deedLine{action: social.Like} },
	"favorite":  func() format { return &deedLine{action: social.Favorite} },
	"footprint": func() format { return new(footprintLine) },
	"bowl":      func() format { return new(bowlLine) },
	"push":      func() format { return new(deedLine) },
	"reaction":  func() format { return new(reactionLine) },
	"answer":    func() format { return new(answerLine) },
	"card":      func() format { return new(cardLine) },
	"image":     func() format { return new(imageLine) },
	"revision":  func() format { return new(revisionLine) },
	"nesting":   func() format { return new(nestingLine) },
	"track":     func() format { return new(trackLine) },
	"block":     func() format { return &shunLine{way: social.Block} },
	"mute":      func() format { return &shunLine{way: social.Mute} },
}

// typed is the key that every line has.
type typed struct {
	Type string `json:"type"`
}

var anyCase = json.MatchCaseInsensitiveNames(true)

var errNotOneObject = errors.New("the file needs one whole JSON object on each line, as `jq -c` writes them")

func decode(text []byte) (any, error) {
	var head typed
	if err := json.Unmarshal(text, &head, anyCase); err != nil {
		if bytes.Contains(text, []byte("}\r{")) {
			return nil, errors.New("its lines end in a carriage return alone; save it with LF or CRLF line ends")
		}
		return nil, explain(err)
	}
	if head.Type == holdSheet.kind {
		return decodeRow(&holdSheet, text)
	}
	for i, s := range plainSheets {
		if s.kind == head.Type {
			return decodeRow(&plainSheets[i], text)
		}
	}
	newFormat, known := formats[strings.Replace(strings.ToLower(strings.TrimSpace(head.Type)), "favourite", "favorite", 1)]
	if !known {
		types := strings.Join(slices.Sorted(maps.Keys(formats)), ", ")
		return nil, fmt.Errorf("type must be one of %s, not %.50q", types, head.Type)
	}
	decoded := newFormat()
	// A misspelt "permissions" must not publish a private tweet.
	if err := json.Unmarshal(text, decoded, anyCase, json.RejectUnknownMembers(true)); err != nil {
		return nil, explain(err)
	}
	if user, isUser := decoded.(*userLine); isUser {
		user.text = bytes.Clone(text)
	}
	return decoded.entry()
}

// explain rewords the decoder's errors, which speak of Go's types.
func explain(err error) error {
	if malformed, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return explainSyntax(malformed)
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok:
		return err
	case wrong.JSONPointer == "":
		return errNotOneObject
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("unknown key %q", keyAt(wrong.JSONPointer))
	case errors.Is(err, errValue):
		return fmt.Errorf("%s: %w", keyAt(wrong.JSONPointer), wrong.Err)
	default:
		return fmt.Errorf("%s has a value of the wrong type", keyAt(wrong.JSONPointer))
	}
}

func explainSyntax(err *jsontext.SyntacticError) error {
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		return fmt.Errorf("the key %q is given twice", keyAt(err.JSONPointer))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("it ends too soon: %w", errNotOneObject)
	default:
		return fmt.Errorf("it is not valid JSON at byte %d: %w", err.ByteOffset+1, err.Err)
	}
}

func keyAt(pointer jsontext.Pointer) string {
	return fmt.Sprintf("%.100s", strings.Join(slices.Collect(pointer.Tokens()), "."))
}
