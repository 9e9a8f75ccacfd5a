package imaging

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestColoursAreConvertedToSRGB(t *testing.T) {
	opaque := [4]color.RGBA{red, green, blue, white}
	for format, want := range map[string][4]color.RGBA{
		"jpg": opaque, "webp": opaque, "heic": opaque,
		"png": {{R: 128, A: 128}, {G: 128, A: 128}, {B: 128, A: 128}, {R: 128, G: 128, B: 128, A: 128}},
	} {
		t.Run(format, func(t *testing.T) {
			result := convert(t, readFile(t, "testdata/quarters-p3."+format))
			for _, picture := range []Picture{result.Full, result.Thumbnail} {
				assertQuarters(t, decode(t, picture), want)
			}
		})
	}
}

func TestAProfileThatClaimsTooMuchIsIgnored(t *testing.T) {
	const huge = "\x7f\xff\xff\xff"
	for name, change := range map[string]struct {
		at     string
		offset int
		to     string
	}{
		"tags":   {"wtpt", -4, huge},
		"a size": {"wtpt", 8, huge},
		"points": {"para", 0, "curv\x00\x00\x00\x00" + huge},
		"tables": {"para", 0, "mAB "},
		"texts":  {"XYZ \x00\x00\x00\x00", 0, "mluc"},
	} {
		t.Run(name, func(t *testing.T) {
			file := readFile(t, "testdata/quarters-p3.jpg")
			copy(file[bytes.Index(file, []byte(change.at))+change.offset:], change.to)
			src, err := inspect(file)
			assert.NoError(t, err)
			assert.NotEmpty(t, src.profile)
			assert.False(t, isPlainProfile(src.profile))
			assertColour(t, color.RGBA{R: 234, G: 51, B: 35, A: 255}, decode(t, convert(t, file).Full).At(48, 32))
		})
	}
}
