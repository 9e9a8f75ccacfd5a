package imaging

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/webp"
)

func inspectWebP(data []byte) (source, error) {
	const fileHeader, chunkHeader = 12, 8
	end := chunkHeader + int64(binary.LittleEndian.Uint32(data[4:]))
	if end > int64(len(data)) {
		return source{}, truncated()
	}
	src := source{bytesPerPixel: 2, decode: decodeWebP}
	for at := int64(fileHeader); at+chunkHeader <= end; {
		name, length := string(data[at:at+4]), int64(binary.LittleEndian.Uint32(data[at+4:]))
		if at += chunkHeader; at+length > end {
			return source{}, truncated()
		}
		switch name {
		case "ANIM", "ANMF":
			return source{}, unsupportedAnimation("WebP")
		case "EXIF":
			src.orientation = exifOrientation(data[at : at+length])
		case "ICCP":
			src.profile = data[at : at+length]
		case "VP8L", "ALPH":
			src.bytesPerPixel = 9 // Lossless data may be unpacked from one copy into another.
		}
		at += length + length%2
	}
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return source{}, unreadableHeader(err)
	}
	src.size = image.Pt(config.Width, config.Height)
	return src, nil
}

func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	switch lossy := img.(type) {
	case *image.YCbCr:
		expandVideoRange(lossy)
	case *image.NYCbCrA:
		expandVideoRange(&lossy.YCbCr)
	}
	return img, err
}
