package bench

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"log"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/pharos-server/pharos/internal/testenv"
)

const fetches = 10_000

// bareFileVariable is bareBodyVariable for a body that a variable cannot hold.
const bareFileVariable = "PHAROS_BENCH_BARE_FILE"

func init() {
	if body, err := os.ReadFile(os.Getenv(bareFileVariable)); err == nil {
		log.Fatal(serveBare(body))
	}
}

func startBareWith(b *testing.B, body []byte) server {
	file := filepath.Join(b.TempDir(), "body")
	require.NoError(b, os.WriteFile(file, body, 0o600))
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), bareFileVariable+"="+file)
	return start(b, command)
}

// scene has slopes and grain, so that it compresses about as a photograph does.
func scene(width, height int) image.Image {
	picture, random := image.NewRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(8, 9))
	for y := range height {
		for x := range width {
			grain := random.IntN(24)
			picture.SetRGBA(x, y, color.RGBA{uint8(x/5%200 + grain), uint8(y/3%200 + grain), uint8((x+y)/7%200 + grain), 255})
		}
	}
	return picture
}

func BenchmarkImages(b *testing.B) {
	binary := build(b)
	var small, large bytes.Buffer
	require.NoError(b, png.Encode(&small, scene(256, 256)))
	require.NoError(b, jpeg.Encode(&large, scene(4000, 3000), &jpeg.Options{Quality: 92}))
	made := func(file []byte) func(*testing.B) []byte { return func(*testing.B) []byte { return file } }
	sample := func(name string) func(*testing.B) []byte {
		return func(b *testing.B) []byte {
			file, err := os.ReadFile(testenv.SharedData(b, "images/"+name))
			require.NoError(b, err)
			return file
		}
	}
	onEachBackEnd(b, func(b *testing.B, backEnd string) {
		site := install(b, binary, backEnd)
		site.load(b, writeLines(b, writeListeners))
		d := newDriver(site.tokens(b))
		// Each fetch names another address, so that the limiter works and refuses none.
		pharos := start(b, site.command("serve", "--no-worker", "--trusted-proxies=127.0.0.1"), site.helpers...)
		bare := startBare(b, "{}")
		for _, upload := range []struct {
			name         string
			file         func(*testing.B) []byte
			width, times int
		}{
			{"png-256px", made(small.Bytes()), 256, 100}, {"jpeg-12mp", made(large.Bytes()), 1920, 5},
			{"jpeg-2mp", sample("Landscape_6.jpg"), 1800, 5}, {"heic-1mp", sample("example.heic"), 1280, 5},
		} {
			measureOnce(b, "upload-"+upload.name, func(b *testing.B) figures {
				file := upload.file(b)
				each := func(s server, times int, width int64) time.Duration {
					var before time.Duration
					for n := range times + 1 {
						require.Equal(b, width, d.upload(b, s, everyone.any(0), file).Get("width").Int())
						if n == 0 {
							before = s.exactCPU(b)
						}
					}
					return (s.exactCPU(b) - before) / time.Duration(times)
				}
				cpu := each(pharos, upload.times, int64(upload.width))
				return figures{
					"cpu-ms/op": millis(cpu), "bare-ms/op": millis(each(bare, 100, 0)), "KB": float64(len(file) >> 10),
					"peak-MB": float64(peakMemory(pharos.pids[0]) >> 20),
				}
			})
		}
		for name, groups := range map[string][]int{"public": nil, "restricted": {circleGroup}} {
			b.Run(name, func(b *testing.B) { d.measureFetches(b, pharos, d.show(b, pharos, large.Bytes(), groups)) })
		}
	})
}

func (d driver) upload(b *testing.B, s server, uploader int, file []byte) gjson.Result {
	var body bytes.Buffer
	form := multipart.NewWriter(&body) // it is in memory, and cannot fail
	_ = form.WriteField("operations",
		string(operation("mutation($file: Upload!) { uploadImage(file: $file) { id width } }", object{"file": nil})))
	_ = form.WriteField("map", `{"0":["variables.file"]}`)
	part, _ := form.CreateFormFile("0", "picture")
	_, _ = part.Write(file)
	_ = form.Close()
	request, err := http.NewRequest(http.MethodPost, s.url, &body)
	require.NoError(b, err)
	request.Header = http.Header{"Content-Type": {form.FormDataContentType()}, "Authorization": {"Bearer " + d.tokens[uploader]}}
	var answer bytes.Buffer
	_, _, err = d.exchange(request, &answer)
	require.NoError(b, err)
	return gjson.Get(answer.String(), "data.uploadImage")
}

func (d driver) exchange(request *http.Request, answer *bytes.Buffer) (status int, etag string, err error) {
	response, err := d.client.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	answer.Reset()
	_, err = io.Copy(answer, response.Body)
	return response.StatusCode, response.Header.Get("ETag"), err
}

// show posts a picture, and gives its URLs as a member of the circle gets them.
func (d driver) show(b *testing.B, s server, file []byte, groupIDs []int) gjson.Result {
	input := object{
		"content": "", "imageIds": []string{d.upload(b, s, admin, file).Get("id").Str},
		"permissions": object{
			"inheritViewPermissions": groupIDs == nil, "inheritEditPermissions": true, "viewPermissionsGroupIds": groupIDs,
		},
	}
	var answer bytes.Buffer
	require.NoError(b, d.send(s.url, admin, operation(createFromInput, object{"input": input}), &answer))
	id := gjson.Get(answer.String(), "data.createTweet.id").Str
	require.NotEmpty(b, id, answer.String())
	require.NoError(b, d.send(s.url, circle.first,
		operation("query($id: ID!) { tweet(id: $id) { images { full: url thumbnail: thumbnailUrl } } }", object{"id": id}), &answer))
	return gjson.Get(answer.String(), "data.tweet.images.0")
}

func (d driver) measureFetches(b *testing.B, pharos server, urls gjson.Result) {
	for size, width := range map[string]int{"full": 1920, "thumbnail": 480} {
		url := strings.TrimSuffix(pharos.url, "/graphql") + urls.Get(size).Str
		request, err := http.NewRequest(http.MethodGet, url, nil)
		require.NoError(b, err)
		var picture bytes.Buffer
		_, etag, err := d.exchange(request, &picture)
		require.NoError(b, err)
		config, err := jpeg.DecodeConfig(bytes.NewReader(picture.Bytes()))
		require.NoError(b, err)
		require.Equal(b, width, config.Width)

		compare := func(b *testing.B, etag string, status int, want []byte) figures {
			bare := startBareWith(b, want)
			cpu, least := d.fetch(b, pharos, url, etag, status, want), d.fetch(b, bare, bare.url, etag, http.StatusOK, want)
			return figures{"cpu-µs/op": micros(cpu), "bare-µs/op": micros(least), "KB": float64(len(want) >> 10)}
		}
		measureOnce(b, size, func(b *testing.B) figures { return compare(b, "", http.StatusOK, picture.Bytes()) })
		measureOnce(b, size+"-unchanged", func(b *testing.B) figures { return compare(b, etag, http.StatusNotModified, nil) })
	}
}

// fetch gives the CPU for each of many requests, and checks every byte.
func (d driver) fetch(b *testing.B, s server, url, etag string, wantStatus int, want []byte) time.Duration {
	var sent atomic.Int64
	var senders errgroup.Group
	before := s.exactCPU(b)
	for range connections {
		senders.Go(func() error {
			request, err := http.NewRequest(http.MethodGet, url, nil)
			if err != nil {
				return err
			}
			if etag != "" {
				request.Header.Set("If-None-Match", etag)
			}
			var answer bytes.Buffer
			for n := sent.Add(1); n <= fetches; n = sent.Add(1) {
				request.Header.Set("X-Forwarded-For", fmt.Sprint("192.0.2.", n%250))
				if status, _, err := d.exchange(request, &answer); err != nil || status != wantStatus || !bytes.Equal(answer.Bytes(), want) {
					return cmp.Or(err, fmt.Errorf("%s gave status %d and %d bytes", url, status, answer.Len()))
				}
			}
			return nil
		})
	}
	require.NoError(b, senders.Wait())
	return (s.exactCPU(b) - before) / fetches
}
