package imaging

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// animation shows red on its left half, then blue on its right half, then one green pixel.
func animation(width int) *gif.GIF {
	patch := func(bounds image.Rectangle, colour color.Color) *image.Paletted {
		return image.NewPaletted(bounds, color.Palette{colour, color.Transparent})
	}
	return &gif.GIF{
		Image: []*image.Paletted{
			patch(image.Rect(0, 0, width/2, 8), red),
			patch(image.Rect(width/2, 0, width, 8), blue),
			patch(image.Rect(2, 2, 3, 3), green),
		},
		Delay:     []int{5, 20, 7},
		Disposal:  []byte{gif.DisposalBackground, gif.DisposalPrevious, gif.DisposalNone},
		LoopCount: 3,
		Config:    image.Config{Width: width, Height: 8},
	}
}

func TestAnimationIsKept(t *testing.T) {
	for width, fitted := range map[int]int{16: 16, 3840: 1920} {
		want := animation(width)
		file := asGIF(t, want)
		comment := slices.Concat([]byte{0x21, 0xfe, byte(len(secretPlace))}, []byte(secretPlace), []byte{0})
		result := convert(t, slices.Insert(file, len(file)-1, comment...))

		got, err := gif.DecodeAll(bytes.NewReader(result.Full.Data))
		require.NoError(t, err)
		assert.Equal(t, fitted, got.Config.Width)
		assert.Equal(t, want.Delay, got.Delay)
		assert.Equal(t, want.Disposal, got.Disposal)
		assert.Equal(t, want.LoopCount, got.LoopCount)
		assert.Equal(t, image.Rect(fitted/2, 0, fitted, result.Height), got.Image[1].Rect)
		assertColour(t, blue, got.Image[1].At(fitted-1, 0))
		assertColour(t, color.RGBA{}, got.Image[1].Palette[1])
		assertQuarters(t, decode(t, result.Thumbnail), [4]color.RGBA{red, {}, red, {}})
	}
}

func TestLongAnimationsAreRefused(t *testing.T) {
	wide := asGIF(t, animation(16))
	binary.LittleEndian.PutUint16(wide[6:], 8000)
	binary.LittleEndian.PutUint16(wide[8:], 8000)
	withFrames := func(file []byte, count int) []byte {
		const frame = "\x2c\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x00"
		return slices.Insert(file, len(file)-1, bytes.Repeat([]byte(frame), count)...)
	}
	assertRefused(t, withFrames(wide, 2), "5 frames of 8000 × 8000")
	assertRefused(t, withFrames(asGIF(t, animation(16)), maxFrames), "2003 frames")
}
