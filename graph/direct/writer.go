package direct

import (
	"bytes"
	"encoding/hex"
	"io"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"
)

const (
	// longText is the length from which a string counts against the budget. The cost check bounds the shorter ones.
	longText = 256
	// maxPooledBytes keeps a rare large answer from holding its memory for good.
	maxPooledBytes = 256 << 10
)

// budget is the long text that one root field may hold.
type budget struct {
	limit int64
	spent atomic.Int64
}

// Writer holds JSON, byte for byte as gqlgen would write it.
type Writer struct {
	json   []byte
	budget *budget
}

var writers = sync.Pool{New: func() any { return new(Writer) }}

func newWriter(b *budget) *Writer {
	w := writers.Get().(*Writer)
	w.json, w.budget = w.json[:0], b
	return w
}

func (w *Writer) release() {
	if cap(w.json) <= maxPooledBytes {
		writers.Put(w)
	}
}

// MarshalGQL hands the JSON to gqlgen, which asks for it once.
func (w *Writer) MarshalGQL(out io.Writer) {
	if answer, isBuffer := out.(*bytes.Buffer); isBuffer {
		answer.Grow(len(w.json) + len("}"))
	}
	_, _ = out.Write(w.json) // it is in memory
	w.release()
}

// Write lets gqlgen's own marshallers write.
func (w *Writer) Write(json []byte) (int, error) {
	w.json = append(w.json, json...)
	return len(json), nil
}

// Object writes the selection below a field.
func (w *Writer) Object(field *Selected, object any) {
	w.json = append(w.json, '{')
	for i := range field.below {
		selected := &field.below[i]
		w.json = append(w.json, selected.key...)
		selected.write(w, selected, object)
	}
	w.json = append(w.json, '}')
}

// Null writes null, or gives up if a value is required.
func (w *Writer) Null(required bool) {
	if required {
		panic("a required value is null")
	}
	w.json = append(w.json, "null"...)
}

var needsEscape = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == '"' || c == '\\'
	}
	return table
}()

// String writes a string.
func (w *Writer) String(s string) {
	if len(s) >= longText && w.budget.spent.Add(int64(len(s))) > w.budget.limit {
		panic("the answer is long")
	}
	for i := range len(s) {
		if needsEscape[s[i]] {
			graphql.MarshalString(s).MarshalGQL(w)
			return
		}
	}
	w.json = append(append(append(w.json, '"'), s...), '"')
}

// Int writes a whole number.
func (w *Writer) Int(n int64) { w.json = strconv.AppendInt(w.json, n, 10) }

// NumberID writes the id of a user or a group. As in package scalar, nobody's is zero.
func (w *Writer) NumberID(id int64) {
	w.json = append(strconv.AppendInt(append(w.json, '"'), max(id, 0), 10), '"')
}

// Bool writes true or false.
func (w *Writer) Bool(b bool) { w.json = strconv.AppendBool(w.json, b) }

// UUID writes an id. To gqlgen, the zero one is null.
func (w *Writer) UUID(id uuid.UUID, required bool) {
	if id == uuid.Nil {
		w.Null(required)
		return
	}
	w.json = append(w.json, '"')
	for _, part := range [...][]byte{id[:4], id[4:6], id[6:8], id[8:10], id[10:]} {
		w.json = append(hex.AppendEncode(w.json, part), '-')
	}
	w.json[len(w.json)-1] = '"'
}
