package imaging

import (
	"bytes"
	"encoding/binary"
	"image"
)

const exifPrefix = "Exif\x00\x00"

// orientation says where in the stored image each upright pixel is. The zero value is upright.
type orientation struct{ transpose, flipX, flipY bool }

var exifOrientations = map[uint16]orientation{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {transpose: true},
	6: {transpose: true, flipY: true},
	7: {transpose: true, flipX: true, flipY: true},
	8: {transpose: true, flipX: true},
}

// exifOrientation reads the one tag that matters. As in a browser, broken EXIF means upright.
func exifOrientation(exif []byte) orientation {
	const headerSize, entrySize, orientationTag = 8, 12, 0x0112
	tiff := bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(tiff) < headerSize {
		return orientation{}
	}
	var order binary.ByteOrder = binary.BigEndian
	if hasAt(tiff, 0, "II") {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(tiff[4:]))
	if directory+2 > int64(len(tiff)) {
		return orientation{}
	}
	entries := tiff[directory+2:]
	for left := order.Uint16(tiff[directory:]); left > 0 && len(entries) >= entrySize; left-- {
		if order.Uint16(entries) == orientationTag {
			return exifOrientations[order.Uint16(entries[8:])]
		}
		entries = entries[entrySize:]
	}
	return orientation{}
}

// apply returns stored, which starts at the origin, turned upright.
func (o orientation) apply(stored *image.RGBA) *image.RGBA {
	if o == (orientation{}) {
		return stored
	}
	size := stored.Rect.Size()
	bounds := stored.Rect
	if o.transpose {
		bounds = image.Rect(0, 0, size.Y, size.X)
	}
	upright := image.NewRGBA(bounds)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			at := image.Pt(x, y)
			if o.transpose {
				at = image.Pt(y, x)
			}
			if o.flipX {
				at.X = size.X - 1 - at.X
			}
			if o.flipY {
				at.Y = size.Y - 1 - at.Y
			}
			upright.SetRGBA(x, y, stored.RGBAAt(at.X, at.Y))
		}
	}
	return upright
}
