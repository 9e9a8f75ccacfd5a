package imaging

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"io"
)

// Limits on an animation, whose frames are all in memory at once.
const (
	maxFrames          = 2000
	maxAnimationPixels = 256_000_000 // frames × width × height
)

func inspectGIF(data []byte) (source, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return source{}, unreadableHeader(err)
	}
	size := image.Pt(config.Width, config.Height)
	if err := checkSize(size); err != nil {
		return source{}, err
	}
	frames, err := countFrames(data)
	switch {
	case err != nil:
		return source{}, err
	case frames > maxFrames:
		return source{}, refuse("the animation has %d frames, which is over %d", frames, maxFrames)
	case int64(frames)*area(size) > maxAnimationPixels:
		return source{}, refuse("the animation has %d frames of %d × %d, which is over %d megapixels in all",
			frames, size.X, size.Y, maxAnimationPixels/1_000_000)
	}
	// Each frame is decoded and then copied, to undo interlacing or to scale it. The first is also drawn in RGBA.
	src := source{size: size, bytesPerPixel: 2*frames + 4, animated: frames > 1}
	src.decode = func(r io.Reader) (image.Image, error) {
		frame, err := gif.Decode(r)
		if err != nil {
			return nil, err
		}
		return onCanvas(frame, size), nil
	}
	return src, nil
}

// countFrames steps over the blocks of a GIF whose header is known to be whole.
func countFrames(data []byte) (int, error) {
	const (
		extension, frame, trailer = 0x21, 0x2c, 0x3b
		screenFlags, screenSize   = 10, 13
		frameFlags, frameSize     = 9, 10
	)
	frames := 0
	for at := screenSize + paletteSize(data[screenFlags]); at < len(data); at++ {
		switch data[at] {
		case trailer:
			return frames, nil
		case extension:
			at += 2
		case frame:
			if at+frameSize > len(data) {
				return 0, truncated()
			}
			frames++
			at += frameSize + paletteSize(data[at+frameFlags]) + 1
		default:
			return 0, damaged(fmt.Errorf("gif: unknown block %#x", data[at]))
		}
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
	}
	return 0, truncated()
}

func paletteSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}

// onCanvas shows a first frame as a browser does: whatever it does not cover is transparent.
func onCanvas(frame image.Image, size image.Point) image.Image {
	bounds := image.Rectangle{Max: size}
	if frame.Bounds() == bounds {
		return frame
	}
	canvas := image.NewRGBA(bounds)
	draw.Draw(canvas, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return canvas
}
