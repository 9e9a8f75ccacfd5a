package limits

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

// animation has frames of one pixel on a canvas of this size.
func animation(t *testing.T, frames, width, height int) []byte {
	palette := color.Palette{color.Black, color.White}
	whole := gif.GIF{Config: image.Config{Width: width, Height: height, ColorModel: palette}, Delay: make([]int, frames)}
	for frame := image.NewPaletted(image.Rect(0, 0, 1, 1), palette); len(whole.Image) < frames; {
		whole.Image = append(whole.Image, frame)
	}
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, &whole))
	return file.Bytes()
}

func TestImages(t *testing.T) {
	s := start(t, 0)
	defer s.finish()
	small := apptest.PNG(t, 8, 8)
	upload := func(file []byte) func() response { return func() response { return s.SendUpload(file, "") } }
	padded := func(size int) func() response {
		const part = "\r\n--edge\r\nContent-Disposition: form-data; name="
		const end = "\r\n--edge--\r\n"
		head := part + "operations\r\n\r\n" +
			`{"query":"mutation($f: Upload!) { uploadImage(file: $f) { id } }","variables":{"f":null}}` +
			part + "map\r\n\r\n" + `{"0":["variables.f"]}` + part + "0\r\n\r\n"
		return func() response {
			return s.sendRaw(fmt.Sprint("POST /graphql HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=edge\r\n",
				"Content-Length: ", len(head)+size+len(end)),
				strings.NewReader(head+string(small)), spaces(size-len(small)), strings.NewReader(end))
		}
	}
	s.accepts("bytes", padded(20<<20)())
	s.refuses("bytes just past", badInput, "20 MB", padded(20<<20+1))
	s.refuses("bytes far past", badInput, "20 MB", padded(2e9))

	s.accepts("pixels", upload(apptest.PNG(t, 8000, 8000))())
	s.refuses("pixels just past", badInput, "64 megapixels", upload(apptest.PNG(t, 8001, 8000)))
	s.refuses("pixels far past", badInput, "megapixels", upload(animation(t, 1, 65535, 65535)))
	s.holds("frames", 2000, 100_000, func(frames int) response { return upload(animation(t, frames, 8, 8))() })
	s.accepts("pixels of all frames", upload(animation(t, 4, 8000, 8000))())
	s.refuses("pixels of all frames just past", badInput, "256 megapixels", upload(animation(t, 257, 1000, 1000)))
	s.refuses("pixels of all frames far past", badInput, "256 megapixels", upload(animation(t, 2000, 8000, 8000)))
	s.holds("alt", 1500, 1e6, func(size int) response { return s.SendUpload(small, strings.Repeat("a", size)) })

	s.holds("files", 9, 100, func(count int) response {
		files := vars{}
		for _, name := range series(1, count, "f#") {
			files[name] = small
		}
		fields := repeated(count, "a#: uploadImage(file: $f#) { id }")
		return s.SendFiles("mutation("+repeated(count, "$f#: Upload!")+") {"+fields+"}", files)
	})

	const unusedSoFar = 5 + 9
	var ids []string
	for range 100 - unusedSoFar {
		ids = append(ids, s.Upload(small, "").Get("id").Str)
	}
	s.refuses("unused uploads", rateLimited, 100, upload(small))
	s.holds("images of a tweet", 9, len(ids), func(count int) response {
		return s.Send(`mutation($ids: [ID!]) { createTweet(createTweetInput: {content: "", imageIds: $ids}) { id } }`,
			vars{"ids": ids[len(ids)-count:]})
	})
}
