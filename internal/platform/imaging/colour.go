package imaging

import (
	"bytes"
	"context"
	"image"
	"math"
	"slices"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// maxProfileBytes is many times the size of a camera's or a screen's profile.
const maxProfileBytes = 64 << 10

// toSRGB converts img in place from the colours of an ICC profile. Like a browser, it ignores one that it cannot use.
func toSRGB(ctx context.Context, img *image.RGBA, embedded []byte) error {
	if !isPlainProfile(embedded) {
		return nil
	}
	profile, err := icc.DecodeProfile(bytes.NewReader(embedded))
	if err != nil || profile.Header.DataColorSpace != icc.ColorSpaceRGB || profile.IsSRGB() {
		return nil //nolint:nilerr // the picture is sound
	}
	const channels, compensateBlack, clip, mapGamut, optimise = 3, false, true, false, true
	colours, err := profile.CreateTransformerToSRGB(
		icc.RelativeColorimetricRenderingIntent, compensateBlack, channels, clip, mapGamut, optimise)
	if err != nil {
		return nil //nolint:nilerr // likewise
	}
	for y := range img.Rect.Dy() {
		if err := ctx.Err(); err != nil {
			return err
		}
		for row := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]; len(row) > 0; row = row[4:] {
			if alpha := float64(row[3]); alpha > 0 { // The colours are premultiplied.
				r, g, b := colours.Transform(float64(row[0])/alpha, float64(row[1])/alpha, float64(row[2])/alpha)
				row[0], row[1], row[2] = shareOf(alpha, r), shareOf(alpha, g), shareOf(alpha, b)
			}
		}
	}
	return nil
}

func shareOf(alpha, share float64) uint8 { return uint8(math.Round(alpha * min(max(share, 0), 1))) }

// tagTypes are those allowed under each signature that the library reads. It decodes whatever type it finds there.
var tagTypes = map[string][]string{
	"rXYZ": {"XYZ "}, "gXYZ": {"XYZ "}, "bXYZ": {"XYZ "}, "wtpt": {"XYZ "}, "chad": {"sf32"},
	"rTRC": {"curv", "para"}, "gTRC": {"curv", "para"}, "bTRC": {"curv", "para"},
	"A2B0": nil, "A2B1": nil, "A2B2": nil, "A2B3": nil, "B2A0": nil, "B2A1": nil, "B2A2": nil, "B2A3": nil,
}

// isPlainProfile passes only primaries and curves whose sizes fit the data. The library allocates whatever a profile
// claims, and its time for a curve can grow with the square of the points.
func isPlainProfile(profile []byte) bool {
	const headerSize, entrySize, maxPoints = 128, 12, 4096
	if len(profile) < headerSize || len(profile) > maxProfileBytes {
		return false
	}
	table := fields(profile[headerSize:])
	count := int(table.next(4))
	if count > len(table)/entrySize {
		return false
	}
	for range count {
		allowed, isRead := tagTypes[string(table[:4])]
		_, offset, size := table.next(4), int(table.next(4)), int(table.next(4))
		if offset+size > len(profile) {
			return false
		}
		tag := fields(profile[offset : offset+size])
		kind := string(tag[:min(4, size)])
		if isRead && !slices.Contains(allowed, kind) {
			return false
		}
		if _, _, points := tag.next(4), tag.next(4), tag.next(4); kind == "curv" && points > maxPoints {
			return false
		}
	}
	return true
}
