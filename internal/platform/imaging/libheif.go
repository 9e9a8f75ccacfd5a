//go:build nodynamic

package imaging

import "github.com/gen2brain/heic"

// libheif decodes HEIC as WebAssembly, which is compiled on first use.
var libheif = heic.Decode
