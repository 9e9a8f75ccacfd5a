//go:build !nodynamic

package imaging

import (
	"image"
	"io"
)

// libheif is absent without the tag "nodynamic". The library would then link the program against the C library,
// even without cgo, and hand uploads to any libheif that it finds on the system, outside the WebAssembly sandbox.
var libheif func(io.Reader) (image.Image, error)
