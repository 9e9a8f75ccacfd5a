package imaging

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
)

const (
	jpegSignature = "\xff\xd8\xff"
	// maxScans is several times what encoders write. Each scan is a pass over all the pixels, however few its bytes.
	maxScans = 64

	markerBaseline    = 0xc0
	markerExtended    = 0xc1
	markerProgressive = 0xc2
	markerRestart     = 0xd0 // the first of the markers that have no segment
	markerEnd         = 0xd9 // the last of them
	markerScan        = 0xda
	markerEXIF        = 0xe1
	markerProfile     = 0xe2
)

func inspectJPEG(data []byte) (source, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return source{}, unreadableHeader(err)
	}
	src := source{size: image.Pt(config.Width, config.Height), decode: jpeg.Decode}
	scans := 0
	for {
		var marker byte
		var segment []byte
		marker, segment, data, err = nextSegment(data)
		if err != nil {
			return source{}, err
		}
		switch marker {
		case markerBaseline, markerExtended, markerProgressive:
			src.bytesPerPixel = max(src.bytesPerPixel, jpegBytesPerPixel(segment, marker == markerProgressive))
		case markerEXIF:
			if hasAt(segment, 0, exifPrefix) && src.orientation == (orientation{}) {
				src.orientation = exifOrientation(segment)
			}
		case markerProfile:
			const name, numbering = "ICC_PROFILE\x00", 2 // A profile that needs a second segment is too big to use.
			if hasAt(segment, 0, name+"\x01\x01") && src.profile == nil {
				src.profile = segment[len(name)+numbering:]
			}
		case markerScan:
			if scans++; scans > maxScans {
				return source{}, refuse("the JPEG has more than %d scans", maxScans)
			}
		case markerEnd:
			return src, nil
		}
	}
}

// nextSegment skips any compressed pixels, and returns the segment after them.
func nextSegment(data []byte) (marker byte, segment, rest []byte, err error) {
	for marker == 0 || marker == 0xff || (marker >= markerRestart && marker < markerEnd) {
		if _, data, _ = bytes.Cut(data, []byte{0xff}); len(data) == 0 {
			return 0, nil, nil, truncated()
		}
		marker = data[0]
	}
	data = data[1:]
	if marker == markerEnd {
		return marker, nil, data, nil
	}
	if len(data) < 2 {
		return 0, nil, nil, truncated()
	}
	end := max(2, int(binary.BigEndian.Uint16(data)))
	if end > len(data) {
		return 0, nil, nil, truncated()
	}
	return marker, data[2:end], data[end:], nil
}

// jpegBytesPerPixel estimates the decoder's memory from how finely the frame header samples each component.
func jpegBytesPerPixel(frame []byte, progressive bool) int {
	const firstComponent, componentSize = 6, 3
	samples, finest, components := 0, 1, 0
	for i := firstComponent; i+componentSize <= len(frame); i += componentSize {
		density := int(frame[i+1]>>4) * int(frame[i+1]&0xf)
		samples, finest, components = samples+density, max(finest, density), components+1
	}
	perSample := 1
	if progressive {
		perSample += 4 // Every coefficient is kept until the last scan.
	}
	estimate := (samples*perSample + finest - 1) / finest
	if components > 1 && samples == components*finest || components == 4 {
		estimate += 4 // It may be RGB or CMYK, which the decoder copies.
	}
	return estimate
}
