package imaging

import (
	"context"
	"image"
	"image/draw"
	"math"

	xdraw "golang.org/x/image/draw"
)

// fit scales size down, never up, until its longest side is at most side.
func fit(size image.Point, side int) image.Point {
	longest := max(size.X, size.Y)
	if longest <= side {
		return size
	}
	scale := func(length int) int { return max(1, (length*side+longest/2)/longest) }
	return image.Pt(scale(size.X), scale(size.Y))
}

// shrink fits src within side with a Catmull-Rom filter. Colours are premultiplied, so hidden ones do not bleed.
//
// It keeps only the rows that the filter spans. The scaler of x/image keeps them all, at 32 bytes a pixel, which is
// half a gigabyte for the largest upload.
func shrink(ctx context.Context, src image.Image, side int) (*image.RGBA, error) {
	from := src.Bounds()
	dst := image.NewRGBA(image.Rectangle{Max: fit(from.Size(), side)})
	if dst.Rect.Size() == from.Size() {
		draw.Draw(dst, dst.Rect, src, from.Min, draw.Src)
		return dst, nil
	}

	across, down := filters(from.Dx(), dst.Rect.Dx()), filters(from.Dy(), dst.Rect.Dy())
	span := 0
	for _, f := range down {
		span = max(span, len(f.weights))
	}
	ring := make([]float32, span*dst.Stride)
	narrowed := func(y int) []float32 { return ring[y%span*dst.Stride:][:dst.Stride] }
	row := image.NewRGBA(image.Rect(0, 0, from.Dx(), 1))
	sums := make([]float32, dst.Stride)

	unread := 0
	for y, f := range down {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for ; unread < f.first+len(f.weights); unread++ {
			draw.Draw(row, row.Rect, src, from.Min.Add(image.Pt(0, unread)), draw.Src)
			narrow(narrowed(unread), row.Pix, across)
		}
		clear(sums)
		for i, weight := range f.weights {
			for x, value := range narrowed(f.first + i) {
				sums[x] += weight * value
			}
		}
		round(dst.Pix[y*dst.Stride:], sums)
	}
	return dst, nil
}

// filter makes one pixel from a run of source pixels.
type filter struct {
	first   int
	weights []float32 // sum to 1
}

// filters returns a filter for each pixel of a line that shrinks from one length to another.
func filters(from, to int) []filter {
	kernel := xdraw.CatmullRom
	scale := float64(from) / float64(to)
	reach := kernel.Support * scale
	all := make([]filter, to)
	for i := range all {
		centre := (float64(i)+0.5)*scale - 0.5
		first, last := max(0, int(math.Ceil(centre-reach))), min(from-1, int(centre+reach))
		weights := make([]float32, last-first+1)
		var total float32
		for j := range weights {
			weights[j] = float32(kernel.At(math.Abs(float64(first+j)-centre) / scale))
			total += weights[j]
		}
		for j := range weights {
			weights[j] /= total
		}
		all[i] = filter{first, weights}
	}
	return all
}

func narrow(dst []float32, row []uint8, across []filter) {
	for x, f := range across {
		var r, g, b, a float32
		run := row[4*f.first:]
		for i, weight := range f.weights {
			pixel := run[4*i : 4*i+4 : 4*i+4]
			r += weight * float32(pixel[0])
			g += weight * float32(pixel[1])
			b += weight * float32(pixel[2])
			a += weight * float32(pixel[3])
		}
		dst[4*x], dst[4*x+1], dst[4*x+2], dst[4*x+3] = r, g, b, a
	}
}

// round clips the filter's overshoot, which could leave a premultiplied colour above its alpha.
func round(dst []uint8, sums []float32) {
	for i := 0; i < len(sums); i += 4 {
		alpha := toByte(sums[i+3])
		for channel := range 4 {
			dst[i+channel] = min(toByte(sums[i+channel]), alpha)
		}
	}
}

func toByte(value float32) uint8 { return uint8(min(max(int(value+0.5), 0), math.MaxUint8)) }
