package imaging

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"image/png"
)

const jpegQuality = 85

func convertStill(ctx context.Context, src source, data []byte) (*Result, error) {
	decoded, err := src.decode(interruptible{ctx, bytes.NewReader(data)})
	if err != nil {
		return nil, damaged(err)
	}
	scaled, err := shrink(ctx, decoded, fullSide)
	if err != nil {
		return nil, err
	}
	if err := toSRGB(ctx, scaled, src.profile); err != nil {
		return nil, err
	}
	upright := src.orientation.apply(scaled) // Turning comes second, when there are fewer pixels to move.
	full, err := encodeStill(upright)
	if err != nil {
		return nil, err
	}
	return withThumbnail(ctx, full, upright.Rect.Size(), upright)
}

func withThumbnail(ctx context.Context, full Picture, size image.Point, still image.Image) (*Result, error) {
	small, err := shrink(ctx, still, thumbnailSide)
	if err != nil {
		return nil, err
	}
	thumbnail, err := encodeStill(small)
	if err != nil {
		return nil, err
	}
	return &Result{Full: full, Thumbnail: thumbnail, Width: size.X, Height: size.Y}, nil
}

func encodeStill(img *image.RGBA) (Picture, error) {
	var out bytes.Buffer
	if img.Opaque() {
		err := jpeg.Encode(&out, img, &jpeg.Options{Quality: jpegQuality})
		return Picture{Data: out.Bytes(), ContentType: "image/jpeg"}, err
	}
	err := png.Encode(&out, img)
	return Picture{Data: out.Bytes(), ContentType: "image/png"}, err
}
