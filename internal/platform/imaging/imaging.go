// Package imaging turns an uploaded file into pictures that are safe to serve.
package imaging

import (
	"context"
	"io"

	"github.com/pharos-server/pharos/internal/fault"
)

// Limits on an upload.
const (
	MaxBytes  = 20 << 20
	MaxPixels = 64_000_000
)

// Picture is an encoded image.
type Picture struct {
	Data        []byte
	ContentType string
}

// Result is what an upload becomes.
type Result struct {
	Full, Thumbnail Picture
	Width, Height   int // of Full
}

// Converter converts uploads.
type Converter struct{}

// NewConverter returns a converter.
func NewConverter() *Converter { return &Converter{} }

// Convert converts a file.
func (c *Converter) Convert(context.Context, io.ReadSeeker) (*Result, error) {
	return nil, fault.BadInput("file", "no format is supported yet")
}
