package imaging

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPublicImages(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(string(publicImage(t, "expected.tsv"))), "\n")
	for _, row := range rows[1:] {
		cells := strings.Split(row, "\t")
		name, size, format, note := cells[0], cells[1]+" "+cells[2], cells[3], cells[4]
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := "image/jpeg"
			if strings.Contains(note, "RGBA") {
				want = "image/png"
			} else if format == "GIF" {
				want = "image/gif"
			}
			result := convert(t, publicImage(t, name))
			assert.Equal(t, size, fmt.Sprint(result.Width, result.Height))
			assert.Equal(t, want, result.Full.ContentType)
		})
	}
}

func TestSizes(t *testing.T) {
	for _, test := range []struct{ from, full, thumbnail image.Point }{
		{image.Pt(40, 30), image.Pt(40, 30), image.Pt(40, 30)},
		{image.Pt(1920, 40), image.Pt(1920, 40), image.Pt(480, 10)},
		{image.Pt(50, 2400), image.Pt(40, 1920), image.Pt(10, 480)},
		{image.Pt(9000, 1), image.Pt(1920, 1), image.Pt(480, 1)},
	} {
		result := convert(t, asPNG(t, quartered(test.from.X, test.from.Y)))
		assert.Equal(t, test.full, image.Pt(result.Width, result.Height))
		assert.Equal(t, test.thumbnail, decode(t, result.Thumbnail).Bounds().Size())
		assert.Equal(t, "image/jpeg", result.Full.ContentType)
	}
}

func TestShrinkingBlendsDetailButNotHiddenColour(t *testing.T) {
	stripes := painted(3840, 8, func(x, _ int) color.Color {
		return []color.Color{red, color.NRGBA{G: 255}}[x%2]
	})
	result := convert(t, asPNG(t, stripes))
	assertColour(t, color.RGBA{R: 128, A: 128}, decode(t, result.Full).At(900, 2))
	assertColour(t, color.RGBA{R: 128, A: 128}, decode(t, result.Thumbnail).At(200, 0))
}

func TestLossyWebPKeepsItsContrast(t *testing.T) {
	result := convert(t, readFile(t, "testdata/quarters.webp"))
	assertQuarters(t, decode(t, result.Full), [4]color.RGBA{red, green, blue, white})
}

func TestRefusals(t *testing.T) {
	small := asPNG(t, quartered(8, 8))
	claiming := func(width, height uint32) []byte {
		size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
		return slices.Concat([]byte(pngSignature), pngChunk("IHDR", append(size, 8, 0, 0, 0, 0)), small[33:])
	}
	photo := asJPEG(t, quartered(8, 8))
	end := len(photo) - 2
	scans := slices.Concat(photo[:end], bytes.Repeat([]byte("\xff\xda\x00\x02"), maxScans), photo[end:])

	for cause, file := range map[string][]byte{
		"empty":                      nil,
		"not a JPEG, PNG":            []byte("<svg></svg>"),
		"larger than 20 MB":          slices.Concat(small, make([]byte, MaxBytes)),
		"8001 × 8000, which is over": claiming(8001, 8000),
		"no side may be over":        claiming(70_000, 1),
		"damaged":                    claiming(9, 9),
		"more than 64 scans":         scans,
		"animated PNG":               withPNGChunk(small, "acTL", make([]byte, 8)),
		"animated WebP":              withWebPChunk(readFile(t, "testdata/quarters.webp"), "ANIM", make([]byte, 6)),
	} {
		t.Run(cause, func(t *testing.T) { assertRefused(t, file, cause) })
	}
}

func oneOfEachFormat(t *testing.T) map[string][]byte {
	return map[string][]byte{
		"JPEG": asJPEG(t, quartered(16, 16)),
		"PNG":  asPNG(t, quartered(16, 16)),
		"GIF":  asGIF(t, animation(16)),
		"WebP": readFile(t, "testdata/quarters.webp"),
		"HEIC": readFile(t, "testdata/quarters.heic"),
	}
}

func TestEveryTruncationIsRefusedBeforeDecoding(t *testing.T) {
	for format, file := range oneOfEachFormat(t) {
		for length := range len(file) {
			_, err := inspect(file[:length:length])
			require.Error(t, err, "%s cut to %d bytes", format, length)
		}
		assertRefused(t, file[:len(file)-5], "cut short")
	}
}

func TestInspectionSurvivesAnyDamagedByte(t *testing.T) {
	for format, file := range oneOfEachFormat(t) {
		for i := range file {
			for _, value := range []byte{0, 1, 0xff} {
				broken := slices.Clone(file)
				broken[i] = value
				require.NotPanics(t, func() { _, _ = inspect(broken) }, "%s with byte %d set to %d", format, i, value)
			}
		}
	}
}

func TestConversionsWaitForMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		converter, file := NewConverter(), asPNG(t, quartered(8, 8))
		outcomes := make(chan error, 2)
		start := func(ctx context.Context) {
			_, err := converter.Convert(ctx, bytes.NewReader(file))
			outcomes <- err
		}
		require.True(t, converter.work.TryAcquire(workBudget))
		impatient, cancel := context.WithCancel(t.Context())
		go start(impatient)
		go start(t.Context())
		synctest.Wait()
		assert.Empty(t, outcomes)

		cancel()
		assert.ErrorIs(t, <-outcomes, context.Canceled)
		converter.work.Release(workBudget)
		assert.NoError(t, <-outcomes)
		assert.True(t, converter.work.TryAcquire(workBudget) && converter.files.TryAcquire(fileBudget))
	})
}
