// Package backup copies an installation's database and images into one stream while it runs, and back.
//
// The stream is gzip round a sequence of CBOR values: a header, then items, of which the last says so.
package backup

import (
	"compress/gzip"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/fxamacker/cbor/v2"

	"github.com/pharos-server/pharos/internal/platform/database"
)

const format = "Pharos backup 1"

// ImageLock keeps the sweep from deleting the bytes of an image that a backup has yet to copy.
const ImageLock = "images"

var errDamaged = errors.New("the backup is cut short or damaged")

type header struct {
	Format string
	// Time is when the snapshot was taken, in Unix seconds.
	Time   int64
	Layout database.Layout
	// SomeKeys are a few of the images' files, by which a restore knows the store that they came from.
	SomeKeys []string
}

// item has one field set.
type item struct {
	Rows *database.Rows `cbor:",omitempty"`
	File *file          `cbor:",omitempty"`
	End  bool           `cbor:",omitempty"`
}

type file struct {
	Key, ContentType string
	Data             []byte
	Sum              uint32
}

func (f *file) sum() uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(f.Key+f.ContentType)), crc32.IEEETable, f.Data)
}

// Summary says what a backup holds.
type Summary struct {
	// Time is when the snapshot was taken, in Unix seconds.
	Time        int64
	Rows, Files int
	// Missing counts the files of images in use that the store did not have.
	Missing int
}

func newEncoder(to io.Writer) (*cbor.Encoder, io.Closer) {
	// Neither can fail with these options. An empty blob may be read as nil, and must not come back as NULL.
	compressed, _ := gzip.NewWriterLevel(to, gzip.BestSpeed)
	mode, _ := cbor.EncOptions{NilContainers: cbor.NilContainerAsEmpty}.EncMode()
	return mode.NewEncoder(compressed), compressed
}

type reader struct {
	header
	decoder *cbor.Decoder
}

func newReader(from io.Reader) (*reader, error) {
	plain, err := gzip.NewReader(from)
	if err != nil {
		return nil, fmt.Errorf("this is not a Pharos backup: %w", err)
	}
	mode, _ := cbor.DecOptions{IntDec: cbor.IntDecConvertSignedOrFail, UTF8: cbor.UTF8DecodeInvalid}.DecMode() // as above
	r := &reader{decoder: mode.NewDecoder(plain)}
	if err := r.decoder.Decode(&r.header); err != nil {
		return nil, fmt.Errorf("this is not a Pharos backup: %w", err)
	}
	if r.Format != format {
		return nil, fmt.Errorf("the file's format is %q, and this Pharos reads %q", r.Format, format)
	}
	return r, nil
}

// each succeeds only if the stream is whole and its checksum is right.
func (r *reader) each(visit func(item) error) error {
	for {
		var next item
		if err := r.decoder.Decode(&next); err != nil {
			return fmt.Errorf("%w: %w", errDamaged, err)
		}
		if next.End {
			// gzip checks its sum on reaching the end.
			if err := r.decoder.Skip(); !errors.Is(err, io.EOF) {
				return errors.Join(errDamaged, err)
			}
			return nil
		}
		if err := visit(next); err != nil {
			return err
		}
	}
}
