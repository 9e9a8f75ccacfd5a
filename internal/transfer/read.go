package transfer

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLineBytes  = 64 << 20
	linesPerBatch = 2000
	bytesPerBatch = 4 << 20
)

var errLongLine = fmt.Errorf("it is over %d MB", maxLineBytes>>20)

// line is a line of the file, decoded and with its values checked.
type line struct {
	number int
	entry  any
}

// readBatches sends every line before the first that is bad.
func readBatches(ctx context.Context, file io.Reader, batches chan<- []line) error {
	scanner := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(encoding.Nop.NewDecoder())))
	scanner.Buffer(make([]byte, 64<<10), maxLineBytes+len("\r\n"))
	scanner.Split(linesInLinearTime())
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
		if len(scanner.Bytes()) > maxLineBytes {
			return errors.Join(send(), &LineError{Number: number, Cause: errLongLine})
		}
		text := bytes.TrimSpace(scanner.Bytes())
		if len(text) == 0 {
			continue
		}
		entry, err := decode(text)
		if err != nil {
			// A failed read cuts a line short, which is no fault of the line's.
			return errors.Join(send(), cmp.Or[error](scanner.Err(), &LineError{Number: number, Cause: err}))
		}
		batch, size = append(batch, line{number, entry}), size+len(text)
		if len(batch) == linesPerBatch || size > bytesPerBatch {
			if err := send(); err != nil {
				return err
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return errors.Join(send(), &LineError{Number: number, Cause: errLongLine})
	}
	return errors.Join(send(), scanner.Err())
}

// linesInLinearTime is bufio.ScanLines, which would search a long line from its start again after every read.
func linesInLinearTime() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	}
}
