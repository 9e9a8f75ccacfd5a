package imaging

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"
)

// heicBytesPerPixel covers the decoder's copies of the picture, in a WebAssembly memory that grows by moving.
const heicBytesPerPixel = 20

func isHEIC(data []byte) bool {
	if !hasAt(data, 4, "ftyp") {
		return false
	}
	brands := data[:min(int64(binary.BigEndian.Uint32(data)), int64(len(data)))]
	return slices.ContainsFunc([]string{"heic", "heix", "hevc", "hevx"}, func(brand string) bool {
		return bytes.Contains(brands, []byte(brand))
	})
}

// inspectHEIC leaves the orientation alone: the decoder applies irot and imir, and EXIF only repeats them.
func inspectHEIC(data []byte) (source, error) {
	file, _ := splitBoxes(data)
	if file.body("mdat") == nil || file.body("meta") == nil {
		if _, whole := splitBoxes(data); !whole {
			return source{}, truncated()
		}
	}
	if file.body("moov") != nil {
		return source{}, unsupportedAnimation("HEIC")
	}
	src := source{bytesPerPixel: heicBytesPerPixel}
	videoRange := false
	for _, property := range file.within("meta", fullBoxHeader).within("iprp", 0).within("ipco", 0) {
		switch body := property.body; {
		case property.kind == "ispe" && len(body) >= 12:
			// Tiles and previews have sizes too, and the largest bounds them all.
			size := image.Pt(int(binary.BigEndian.Uint32(body[4:])), int(binary.BigEndian.Uint32(body[8:])))
			if err := checkSize(size); err != nil {
				return source{}, err
			}
			if area(size) > area(src.size) {
				src.size = size
			}
		case property.kind == "colr" && hasAt(body, 0, "nclx") && len(body) >= 11:
			videoRange = body[10]&0x80 == 0
		}
	}
	if src.size == (image.Point{}) {
		return source{}, damaged(errors.New("heic: no size"))
	}
	src.decode = func(r io.Reader) (image.Image, error) {
		img, err := decodeHEIC(r)
		if planes, ok := img.(*image.YCbCr); ok && videoRange {
			expandVideoRange(planes)
		}
		return img, err
	}
	return src, nil
}
