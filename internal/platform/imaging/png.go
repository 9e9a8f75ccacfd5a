package imaging

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/png"
	"io"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

func inspectPNG(data []byte) (source, error) {
	const (
		depthOffset, interlaceOffset = 24, 28
		framing                      = 12 // a chunk's length, name and checksum
	)
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return source{}, unreadableHeader(err)
	}
	src := source{size: image.Pt(config.Width, config.Height), bytesPerPixel: 4, decode: png.Decode}
	if data[depthOffset] == 16 {
		src.bytesPerPixel *= 2
	}
	if data[interlaceOffset] != 0 {
		src.bytesPerPixel *= 2 // The passes are decoded apart, then merged.
	}

	var packedProfile []byte
	for rest := data[len(pngSignature):]; len(rest) >= framing; {
		length := int64(binary.BigEndian.Uint32(rest))
		if framing+length > int64(len(rest)) {
			break
		}
		switch name, body := string(rest[4:8]), rest[8:8+length]; name {
		case "acTL":
			return source{}, unsupportedAnimation("PNG")
		case "eXIf":
			src.orientation = exifOrientation(body)
		case "iCCP":
			packedProfile = body
		case "IEND":
			src.profile = unpackProfile(packedProfile)
			return src, nil
		}
		rest = rest[framing+length:]
	}
	return source{}, truncated()
}

// unpackProfile gives nil for a chunk that is missing or damaged.
func unpackProfile(chunk []byte) []byte {
	_, packed, _ := bytes.Cut(chunk, []byte{0, 0}) // the end of its name, and the only method there is
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	profile, err := io.ReadAll(io.LimitReader(reader, maxProfileBytes+1))
	if err != nil {
		return nil
	}
	return profile
}
