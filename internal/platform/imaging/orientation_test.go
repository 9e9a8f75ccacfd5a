package imaging

import (
	"encoding/binary"
	"fmt"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func exif(order binary.AppendByteOrder, mark string, orientation uint16) []byte {
	tiff := order.AppendUint32(order.AppendUint16([]byte(mark), 42), 8)
	tiff = order.AppendUint16(order.AppendUint16(order.AppendUint16(tiff, 1), 0x0112), 3)
	tiff = order.AppendUint16(order.AppendUint32(tiff, 1), orientation)
	return slices.Concat(tiff, make([]byte, 6), []byte(secretPlace))
}

func TestEveryOrientationIsTurnedUpright(t *testing.T) {
	photo, drawing := asJPEG(t, quartered(64, 32)), asPNG(t, quartered(64, 32))
	for orientation, want := range map[uint16][4]color.RGBA{
		1: {red, green, blue, white},
		2: {green, red, white, blue},
		3: {white, blue, green, red},
		4: {blue, white, red, green},
		5: {red, blue, green, white},
		6: {blue, red, white, green},
		7: {white, green, blue, red},
		8: {green, white, red, blue},
	} {
		big, little := exif(binary.BigEndian, "MM", orientation), exif(binary.LittleEndian, "II", orientation)
		body := slices.Concat([]byte(exifPrefix), big)
		segment := slices.Concat([]byte{0xff, markerEXIF, 0, byte(2 + len(body))}, body)
		for format, file := range map[string][]byte{
			"JPEG": slices.Concat(photo[:2], segment, photo[2:]),
			"PNG":  withPNGChunk(drawing, "eXIf", little),
			"WebP": withWebPChunk(readFile(t, "testdata/quarters.webp"), "EXIF", little),
		} {
			t.Run(fmt.Sprint(format, orientation), func(t *testing.T) {
				result := convert(t, file)
				assert.Equal(t, orientation >= 5, result.Height > result.Width)
				assertQuarters(t, decode(t, result.Full), want)
				assertQuarters(t, decode(t, result.Thumbnail), want)
			})
		}
	}
}

func TestBrokenEXIFMeansUpright(t *testing.T) {
	whole := exif(binary.BigEndian, "MM", 6)
	for length := range 22 {
		assert.Zero(t, exifOrientation(whole[:length]))
	}
	assert.Zero(t, exifOrientation(exif(binary.BigEndian, "MM", 9)))
}
