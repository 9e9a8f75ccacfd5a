package imaging

import (
	"context"
	"image"
	"io"
)

// maxSide is the most that a JPEG or GIF can have. It keeps rows and filters small however thin an image is.
const maxSide = 65_535

// source is what a file's structure tells before any pixel is decoded.
type source struct {
	size        image.Point // as stored
	orientation orientation
	// profile is the embedded ICC profile, if there is one.
	profile []byte
	// bytesPerPixel estimates the peak memory of decoding.
	bytesPerPixel int
	animated      bool
	decode        func(io.Reader) (image.Image, error)
}

// inspect recognises a file by its content, and refuses whatever can be refused without decoding.
func inspect(data []byte) (source, error) {
	var inspectFormat func([]byte) (source, error)
	switch {
	case len(data) == 0:
		return source{}, refuse("the file is empty")
	case hasAt(data, 0, jpegSignature):
		inspectFormat = inspectJPEG
	case hasAt(data, 0, pngSignature):
		inspectFormat = inspectPNG
	case hasAt(data, 0, "GIF87a"), hasAt(data, 0, "GIF89a"):
		inspectFormat = inspectGIF
	case hasAt(data, 0, "RIFF") && hasAt(data, 8, "WEBP"):
		inspectFormat = inspectWebP
	case isHEIC(data):
		inspectFormat = inspectHEIC
	default:
		return source{}, refuse("the file is not a JPEG, PNG, WebP, GIF or HEIC image")
	}
	src, err := inspectFormat(data)
	if err != nil {
		return source{}, err
	}
	return src, checkSize(src.size)
}

func checkSize(size image.Point) error {
	switch {
	case size.X <= 0 || size.Y <= 0:
		return refuse("the image has no pixels")
	case size.X > MaxPixels/size.Y:
		return refuse("the image is %d × %d, which is over %d megapixels", size.X, size.Y, MaxPixels/1_000_000)
	case max(size.X, size.Y) > maxSide:
		return refuse("the image is %d × %d, and no side may be over %d pixels", size.X, size.Y, maxSide)
	}
	return nil
}

// memory estimates the peak bytes of a conversion.
func (s source) memory() int64 {
	const (
		buffers     = 8 << 20
		outputBytes = 16 // a pixel of the result: scaled, turned, and encoded into a buffer that grows
	)
	return buffers + area(s.size)*int64(s.bytesPerPixel) + area(fit(s.size, fullSide))*outputBytes
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

func hasAt(data []byte, offset int, text string) bool {
	return len(data) >= offset+len(text) && string(data[offset:offset+len(text)]) == text
}

// interruptible stops a decoder, which knows nothing of contexts, at its next read.
type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}
