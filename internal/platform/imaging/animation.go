package imaging

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/gif"
	"slices"
)

func convertAnimation(ctx context.Context, data []byte) (*Result, error) {
	animation, err := gif.DecodeAll(interruptible{ctx, bytes.NewReader(data)})
	if err != nil {
		return nil, damaged(err)
	}
	size := image.Pt(animation.Config.Width, animation.Config.Height)
	first := onCanvas(animation.Image[0], size)
	fitted := fit(size, fullSide)
	if fitted != size {
		shrinkAnimation(animation, fitted)
	}
	var out bytes.Buffer
	if err := gif.EncodeAll(&out, animation); err != nil {
		return nil, damaged(err)
	}
	return withThumbnail(ctx, Picture{Data: out.Bytes(), ContentType: "image/gif"}, fitted, first)
}

// shrinkAnimation samples every frame on one grid. Frames are patches over each other, each with its own palette, so
// blending neighbours would leave seams and trails, while sampling keeps palettes, disposal and transparency exact.
func shrinkAnimation(animation *gif.GIF, size image.Point) {
	columns, rows := samples(animation.Config.Width, size.X), samples(animation.Config.Height, size.Y)
	animation.Config.Width, animation.Config.Height = size.X, size.Y
	onGrid := func(p image.Point) image.Point {
		x, _ := slices.BinarySearch(columns, p.X)
		y, _ := slices.BinarySearch(rows, p.Y)
		return image.Pt(x, y)
	}
	for i, frame := range animation.Image {
		bounds := image.Rectangle{Min: onGrid(frame.Rect.Min), Max: onGrid(frame.Rect.Max)}
		if bounds.Empty() {
			// The patch fell between samples, but its delay must still pass.
			animation.Image[i] = image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.Transparent})
			animation.Disposal[i] = gif.DisposalNone
			continue
		}
		sampled := image.NewPaletted(bounds, frame.Palette)
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				sampled.SetColorIndex(x, y, frame.ColorIndexAt(columns[x], rows[y]))
			}
		}
		animation.Image[i] = sampled
	}
}

// samples returns the source pixel under the centre of each pixel of a line that shrinks from one length to another.
func samples(from, to int) []int {
	positions := make([]int, to)
	for i := range positions {
		positions[i] = (2*i + 1) * from / (2 * to)
	}
	return positions
}
