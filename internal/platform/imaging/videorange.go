package imaging

import "image"

// expandVideoRange stretches the samples of a video codec, in which black is 16 and white 235, over the whole byte.
// [image.YCbCr] assumes JPEG's full range, and would show them washed out.
func expandVideoRange(img *image.YCbCr) {
	var luma, chroma [256]uint8
	for i := range luma {
		luma[i] = toByte(float32(i-16) * 255 / 219)
		chroma[i] = toByte(float32(i-128)*255/224 + 128)
	}
	translate(img.Y, &luma)
	translate(img.Cb, &chroma)
	translate(img.Cr, &chroma)
}

func translate(plane []uint8, table *[256]uint8) {
	for i, sample := range plane {
		plane[i] = table[sample]
	}
}
