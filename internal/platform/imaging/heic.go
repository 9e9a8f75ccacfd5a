package imaging

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"io"
)

const (
	// heicBytesPerPixel covers the decoder's copies of the picture, in a WebAssembly memory that grows by moving.
	heicBytesPerPixel = 24
	// minHEICSide keeps out pictures whose rows the decoder pads and then misreads.
	minHEICSide = 97
	brandOffset = 8
)

func isHEIC(data []byte) bool {
	if !hasAt(data, 4, "ftyp") {
		return false
	}
	brands := data[:min(int64(binary.BigEndian.Uint32(data)), int64(len(data)))]
	return bytes.Contains(brands, []byte("heic")) || bytes.Contains(brands, []byte("heix"))
}

// inspectHEIC leaves the orientation alone: the decoder applies irot and imir, and EXIF only repeats them.
func inspectHEIC(data []byte) (source, error) {
	file := splitBoxes(data)
	switch {
	case file.body("meta") == nil || file.body("mdat") == nil:
		return source{}, truncated()
	case file.body("moov") != nil:
		return source{}, unsupportedAnimation("HEIC")
	}
	index := readHEIF(file.within("meta", fullBoxHeader))
	for _, properties := range index.properties {
		if ispe := properties.body("ispe"); ispe != nil {
			if err := checkSize(codedSize(ispe)); err != nil {
				return source{}, err
			}
		}
	}
	primary := index.propertiesOf(index.primaryItem())
	if err := checkDecodable(primary); err != nil {
		return source{}, err
	}

	src := source{size: codedSize(primary.body("ispe")), bytesPerPixel: heicBytesPerPixel}
	for _, property := range primary {
		if property.kind == "colr" && src.profile == nil && (hasAt(property.body, 0, "prof") || hasAt(property.body, 0, "rICC")) {
			src.profile = property.body[len("prof"):]
		}
	}
	if _, found := index.alphaOf(index.primaryItem()); found {
		src.bytesPerPixel *= 2
	}
	src.decode = func(io.Reader) (image.Image, error) { return decodeHEIC(data, index) }
	return src, nil
}

func codedSize(ispe fields) image.Point {
	ispe.next(fullBoxHeader)
	return image.Pt(int(ispe.next(4)), int(ispe.next(4)))
}

func checkDecodable(properties boxes) error {
	const depthOffset = 17 // of the bits beyond 8, in hvcC
	coding := properties.body("hvcC")
	size := codedSize(properties.body("ispe"))
	if crop := fields(properties.body("clap")); crop != nil {
		size = image.Pt(int(crop.next(4)/max(1, crop.next(4))), int(crop.next(4)/max(1, crop.next(4))))
	}
	switch {
	case len(coding) <= depthOffset || size == (image.Point{}):
		return damaged(errors.New("heic: no primary picture"))
	case coding[depthOffset]&7 != 0:
		return refuse("HEIC with more than 8 bits a colour is not supported; upload the image as a JPEG")
	case min(size.X, size.Y) < minHEICSide:
		return refuse("HEIC under %d pixels on a side is not supported; upload the image as a PNG", minHEICSide)
	}
	return nil
}

// decodeHEIC alters data, to get from the decoder what its API does not offer.
func decodeHEIC(data []byte, index heif) (image.Image, error) {
	copy(data[brandOffset:], "heic") // It looks only at the first brand, where many files have the generic mif1.
	img, _, err := libheif(bytes.NewReader(data), false)
	if err != nil {
		return nil, err
	}
	if planes, ok := img.(*image.YCbCr); ok && hasVideoRange(index.propertiesOf(index.primaryItem())) {
		expandVideoRange(planes)
	}
	alphaItem, found := index.alphaOf(index.primaryItem())
	if _, merged := img.(*image.NRGBA); merged || !found {
		return img, nil
	}

	index.setPrimaryItem(alphaItem) // It drops the alpha of all but RGB pictures, and decodes only the primary item.
	alpha, _, err := libheif(bytes.NewReader(data), false)
	if err != nil {
		return nil, err
	}
	return withAlpha(img, alpha)
}

// hasVideoRange goes by the container. Phones that give only an ICC profile use the full range, and a file that says
// nothing has the default of HEVC.
func hasVideoRange(properties boxes) bool {
	const rangeOffset = 10
	for _, property := range properties {
		if property.kind == "colr" && hasAt(property.body, 0, "nclx") && len(property.body) > rangeOffset {
			return property.body[rangeOffset]&0x80 == 0
		}
	}
	return properties.body("colr") == nil
}

func withAlpha(img, alpha image.Image) (image.Image, error) {
	mask := &image.Alpha{Rect: alpha.Bounds()}
	switch plane := alpha.(type) {
	case *image.Gray:
		mask.Pix, mask.Stride = plane.Pix, plane.Stride
	case *image.YCbCr:
		mask.Pix, mask.Stride = plane.Y, plane.YStride
	}
	if mask.Pix == nil || mask.Rect != img.Bounds() {
		return nil, errors.New("heic: the alpha does not match the picture")
	}
	merged := image.NewRGBA(mask.Rect)
	draw.DrawMask(merged, merged.Rect, img, image.Point{}, mask, image.Point{}, draw.Src)
	return merged, nil
}
