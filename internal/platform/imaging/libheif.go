package imaging

import (
	"image"
	"io"
	_ "unsafe" // for go:linkname

	_ "github.com/gen2brain/heic" // libheif as WebAssembly, compiled on first use
)

var libheif = decodeInSandbox

// decodeInSandbox is the library's own decoder. Its exported Decode would hand uploads to any native libheif that it
// finds on the system, unless every build remembered the tag "nodynamic".
// That tag is still what makes the binary static.
//
//go:linkname decodeInSandbox github.com/gen2brain/heic.decode
func decodeInSandbox(file io.Reader, configOnly bool) (image.Image, image.Config, error)
