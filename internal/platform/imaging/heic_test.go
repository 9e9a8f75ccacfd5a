package imaging

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"testing"
)

func TestHEIC(t *testing.T) {
	for name, want := range map[string][4]color.RGBA{
		"quarters.heic":             {red, green, blue, white},
		"quarters-video-range.heic": {red, green, blue, white},
		"quarters-transposed.heic":  {red, blue, green, white},
		"quarters-alpha.heic":       {red, green, blue, {}},
	} {
		t.Run(name, func(t *testing.T) {
			assertQuarters(t, decode(t, convert(t, readFile(t, "testdata/"+name)).Full), want)
		})
	}
}

func TestHEICRefusals(t *testing.T) {
	changed := func(kind string, offset int, values ...byte) []byte {
		file := readFile(t, "testdata/quarters.heic")
		copy(file[bytes.Index(file, []byte(kind))+len(kind)+offset:], values)
		return file
	}
	assertRefused(t, changed("ispe", 4, 0, 0, 0xff, 0, 0, 0, 0xff, 0), "over 64 megapixels")
	assertRefused(t, changed("ispe", 4, 0, 0, 0, 64), "under 97 pixels")
	assertRefused(t, changed("hvcC", 17, 0xfa), "more than 8 bits")
	assertRefused(t, append(readFile(t, "testdata/quarters.heic"), "\x00\x00\x00\x08moov"...), "animated HEIC")
}

func TestAPanickingDecoderIsARefusal(t *testing.T) {
	original, file := libheif, readFile(t, "testdata/quarters.heic")
	t.Cleanup(func() { libheif = original })
	libheif = func(io.Reader, bool) (image.Image, image.Config, error) { panic("out of range") }
	assertRefused(t, file, "damaged")
}
