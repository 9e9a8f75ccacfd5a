package embedding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const (
	defaultHub = "https://huggingface.co"
	// stallTimeout is how long the hub may send nothing. A slow download has no other limit.
	stallTimeout = time.Minute
	lockInterval = 200 * time.Millisecond
	lockFile     = ".lock"
	// partSuffix marks a file that is not whole yet. The next attempt carries on from its end.
	partSuffix = ".part"
)

// Download fetches what is absent or damaged of the default model, without loading it.
func Download(ctx context.Context, downloads string) error {
	return newDownload(defaultRelease, downloads, func(string) {}).run(ctx)
}

type download struct {
	release
	hub, folder string
	patience    time.Duration
	report      func(stage string)
}

func newDownload(r release, downloads string, report func(string)) *download {
	return &download{r, cmp.Or(os.Getenv("HF_ENDPOINT"), defaultHub), filepath.Join(downloads, r.name), stallTimeout, report}
}

func (d *download) run(ctx context.Context) error {
	// A whole model needs no lock, so its folder may be read-only.
	lacking := slices.DeleteFunc(slices.Clone(d.files), d.has)
	if len(lacking) == 0 {
		return nil
	}
	if err := d.fetchAll(ctx, lacking); err != nil {
		return fail(causeDownload, "%s/%s into %s: %w; check the network and the disk, or set HF_ENDPOINT to a mirror, "+
			"PHAROS_MODEL_DIR to a copy of the model, or PHAROS_EMBEDDING_URL to a service", d.owner, d.name, d.folder, err)
	}
	return nil
}

func (d *download) has(file pinnedFile) bool {
	sum, err := checksum(filepath.Join(d.folder, file.name))
	return err == nil && sum == file.sum
}

func (d *download) fetchAll(ctx context.Context, files []pinnedFile) error {
	if err := os.MkdirAll(d.folder, 0o750); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(d.folder, lockFile))
	defer lock.Close()
	locked, err := lock.TryLock()
	if err == nil && !locked {
		const stage = "the embedding model is being downloaded by another process"
		slog.Info(stage, "folder", d.folder)
		d.report(stage)
		_, err = lock.TryLockContext(ctx, lockInterval)
	}
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, d.has) // whoever had the lock may have fetched them
	p := &progress{report: d.report}
	for _, file := range files {
		p.total += file.size
	}
	for _, file := range files {
		path := filepath.Join(d.folder, file.name)
		if _, err := os.Stat(path); err == nil {
			slog.Warn("a file of the embedding model is damaged; downloading it again", "file", path)
		}
		if err := d.fetch(ctx, file, path, p); err != nil {
			return fmt.Errorf("%s: %w", file.name, err)
		}
	}
	return nil
}

// fetch puts a file at path only once it is whole and right.
func (d *download) fetch(ctx context.Context, file pinnedFile, path string, p *progress) error {
	part, err := os.OpenFile(path+partSuffix, os.O_WRONLY|os.O_CREATE, 0o640)
	if err != nil {
		return err
	}
	if err := errors.Join(d.fill(ctx, file, part, p), part.Sync(), part.Close()); err != nil {
		return err
	}
	sum, err := checksum(part.Name())
	if err != nil {
		return err
	}
	if sum != file.sum {
		return errors.Join(fmt.Errorf("its SHA-256 is %s, not %s", sum, file.sum), os.Remove(part.Name()))
	}
	return os.Rename(part.Name(), path)
}

// fill adds what part lacks, and never reads more than the file's known size.
func (d *download) fill(ctx context.Context, file pinnedFile, part *os.File, p *progress) error {
	have, err := part.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if p.advance(have); have >= file.size {
		return nil
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(d.patience, func() { cancel(fmt.Errorf("nothing arrived for %v", d.patience)) })
	defer stall.Stop()

	response, err := d.request(ctx, file, have)
	if err != nil {
		return cmp.Or(context.Cause(ctx), withoutURL(err))
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK: // a mirror may ignore the range
		p.advance(-have)
		if have, err = part.Seek(0, io.SeekStart); err != nil {
			return err
		}
	default:
		return fmt.Errorf("%s answered %s", response.Request.URL.Host, response.Status)
	}
	arrived := writerFunc(func(data []byte) (int, error) {
		stall.Reset(d.patience)
		p.advance(int64(len(data)))
		return len(data), nil
	})
	if _, err := io.CopyN(io.MultiWriter(part, arrived), response.Body, file.size-have); err != nil {
		return fmt.Errorf("the transfer broke off: %w", cmp.Or(context.Cause(ctx), err))
	}
	return nil
}

func (d *download) request(ctx context.Context, file pinnedFile, from int64) (*http.Response, error) {
	address, err := url.JoinPath(d.hub, d.owner, d.name, "resolve", d.revision, file.name)
	if err != nil {
		return nil, errors.New("HF_ENDPOINT is not a URL")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if from > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	return http.DefaultClient.Do(request)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }
