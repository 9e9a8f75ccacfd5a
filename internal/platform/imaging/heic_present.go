//go:build nodynamic

package imaging

import "github.com/gen2brain/heic"

// decodeHEIC runs libheif as WebAssembly, which is compiled on first use.
var decodeHEIC = heic.Decode
