package gqlhttp

import (
	"bytes"
	"sync"
)

// maxPooledBytes keeps a rare large message from holding its memory for good.
const maxPooledBytes = 256 << 10

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func getBuffer() *bytes.Buffer {
	return buffers.Get().(*bytes.Buffer)
}

func putBuffer(buf *bytes.Buffer) {
	if buf.Cap() <= maxPooledBytes {
		buf.Reset()
		buffers.Put(buf)
	}
}
