package imaging

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/testenv"
)

var (
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
	white = color.RGBA{R: 255, G: 255, B: 255, A: 255}
)

// secretPlace stands for metadata that must not be served.
const secretPlace = "25.03N 121.56E"

func convert(t *testing.T, file []byte) *Result {
	t.Helper()
	result, err := NewConverter().Convert(t.Context(), bytes.NewReader(file))
	require.NoError(t, err)
	for _, picture := range []Picture{result.Full, result.Thumbnail} {
		for _, trace := range []string{secretPlace, exifPrefix, "eXIf", "ICC_PROFILE", "ns.adobe.com"} {
			assert.False(t, bytes.Contains(picture.Data, []byte(trace)), "%q is left", trace)
		}
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(result.Full.Data))
	require.NoError(t, err)
	assert.Equal(t, image.Pt(config.Width, config.Height), image.Pt(result.Width, result.Height))
	return result
}

func assertRefused(t *testing.T, file []byte, cause string) {
	t.Helper()
	_, err := NewConverter().Convert(t.Context(), bytes.NewReader(file))
	refusal := fault.As(err)
	require.NotNil(t, refusal, "%v", err)
	assert.Equal(t, fault.CodeBadInput, refusal.Code)
	assert.Equal(t, "file", refusal.Field)
	assert.Contains(t, refusal.Message, cause)
}

func decode(t *testing.T, picture Picture) image.Image {
	t.Helper()
	img, format, err := image.Decode(bytes.NewReader(picture.Data))
	require.NoError(t, err)
	assert.Equal(t, "image/"+format, picture.ContentType)
	return img
}

func assertColour(t *testing.T, want color.RGBA, got color.Color) {
	t.Helper()
	c := color.RGBAModel.Convert(got).(color.RGBA)
	assert.InDeltaSlice(t, []uint8{want.R, want.G, want.B, want.A}, []uint8{c.R, c.G, c.B, c.A}, 8)
}

// assertQuarters checks the middle of each quarter, in reading order.
func assertQuarters(t *testing.T, img image.Image, want [4]color.RGBA) {
	t.Helper()
	size := img.Bounds().Size()
	for i, colour := range want {
		assertColour(t, colour, img.At(size.X*(1+i%2*2)/4, size.Y*(1+i/2*2)/4))
	}
}

func painted(width, height int, paint func(x, y int) color.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.Set(x, y, paint(x, y))
		}
	}
	return img
}

// quartered is red, green, blue and white, in reading order.
func quartered(width, height int) image.Image {
	return painted(width, height, func(x, y int) color.Color {
		return []color.Color{red, green, blue, white}[2*x/width+2*(2*y/height)]
	})
}

func asJPEG(t *testing.T, img image.Image) []byte {
	var out bytes.Buffer
	require.NoError(t, jpeg.Encode(&out, img, nil))
	return out.Bytes()
}

func asPNG(t *testing.T, img image.Image) []byte {
	var out bytes.Buffer
	require.NoError(t, png.Encode(&out, img))
	return out.Bytes()
}

func asGIF(t *testing.T, animation *gif.GIF) []byte {
	var out bytes.Buffer
	require.NoError(t, gif.EncodeAll(&out, animation))
	return out.Bytes()
}

func pngChunk(name string, body []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(name), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func withPNGChunk(file []byte, name string, body []byte) []byte {
	const afterHeader = 33
	return slices.Concat(file[:afterHeader], pngChunk(name, body), file[afterHeader:])
}

func withWebPChunk(file []byte, name string, body []byte) []byte {
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(body)))
	file = slices.Concat(file, []byte(name), length, body, make([]byte, len(body)%2))
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	return file
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func publicImage(t *testing.T, name string) []byte {
	return readFile(t, testenv.SharedData(t, "images/"+name))
}
