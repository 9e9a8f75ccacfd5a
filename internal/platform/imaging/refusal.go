package imaging

import (
	"errors"
	"fmt"
	"io"

	"github.com/pharos-server/pharos/internal/fault"
)

func refuse(format string, args ...any) error {
	return fault.BadInput("file", format, args...)
}

func truncated() error {
	return refuse("the image is cut short; upload the whole file")
}

// damaged keeps the decoder's own words, which mean nothing to the uploader, for the log.
func damaged(cause error) error {
	return fmt.Errorf("%w: %w", refuse("the image is damaged, or uses a feature that is not supported"), cause)
}

func unsupportedAnimation(format string) error {
	return refuse("animated %s is not supported; upload the animation as a GIF", format)
}

func unreadableHeader(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return truncated()
	}
	return damaged(err)
}
