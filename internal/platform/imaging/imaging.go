// Package imaging turns an uploaded file into pictures that are safe to serve: upright, in sRGB, of modest size, and
// encoded afresh from their pixels, so that no metadata survives.
//
// It reads JPEG, PNG, WebP, GIF and HEIC.
package imaging

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"

	"golang.org/x/sync/semaphore"
)

// Limits on an upload.
const (
	MaxBytes  = 20 << 20
	MaxPixels = 64_000_000
)

const (
	// The longest sides of what is served.
	fullSide      = 1920
	thumbnailSide = 480

	// fileBudget and workBudget bound the bytes that conversions hold together, as files and as pixels.
	// An image that needs more than workBudget is converted alone.
	fileBudget = 5 * MaxBytes
	workBudget = 512 << 20
)

// Picture is an encoded image.
type Picture struct {
	Data        []byte
	ContentType string
}

// Result is what an upload becomes. Full is a GIF if it is animated. Otherwise each picture is a PNG if it has
// transparency, and a JPEG if not.
type Result struct {
	Full, Thumbnail Picture
	Width, Height   int // of Full
}

// Converter converts uploads within one budget of memory, so a process should have one. It is safe for concurrent use.
type Converter struct {
	files, work *semaphore.Weighted
}

// NewConverter returns a converter, which holds no memory while it is idle.
func NewConverter() *Converter {
	return &Converter{files: semaphore.NewWeighted(fileBudget), work: semaphore.NewWeighted(workBudget)}
}

// Convert converts the whole of file, first waiting for memory if other conversions hold it.
// A file that cannot be accepted gives a fault.BadInput on the field "file", which names the cause.
func (c *Converter) Convert(ctx context.Context, file io.ReadSeeker) (*Result, error) {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, fmt.Errorf("measure the upload: %w", err)
	}
	if size > MaxBytes {
		return nil, refuse("the file is larger than %d MB", MaxBytes>>20)
	}
	if err := c.files.Acquire(ctx, size); err != nil {
		return nil, err
	}
	defer c.files.Release(size)

	data := make([]byte, size)
	if _, err = file.Seek(0, io.SeekStart); err == nil {
		_, err = io.ReadFull(file, data)
	}
	if err != nil {
		return nil, fmt.Errorf("read the upload: %w", err)
	}
	result, err := c.convert(ctx, data)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err() // An interrupted decoder blames the file.
	}
	return result, err
}

func (c *Converter) convert(ctx context.Context, data []byte) (result *Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, damaged(fmt.Errorf("panic: %v", cause))
		}
	}()
	src, err := inspect(data)
	if err != nil {
		return nil, err
	}

	weight := min(src.memory(), workBudget)
	if err := c.work.Acquire(ctx, weight); err != nil {
		return nil, err
	}
	defer c.work.Release(weight)
	if weight > workBudget/4 {
		// Otherwise the next image would be allocated on top of this one's garbage.
		defer debug.FreeOSMemory()
	}

	if src.animated {
		return convertAnimation(ctx, data)
	}
	return convertStill(ctx, src, data)
}
