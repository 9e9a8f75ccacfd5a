package media

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/access"
)

func TestAPassLastsFromHalfAnHourToAnHour(t *testing.T) {
	const path = "/image/one/full"
	s, viewer := signer{key: []byte("key")}, &access.Viewer{ID: 7, SessionID: 9}
	noon := time.Date(2030, time.May, 1, 12, 0, 0, 0, time.UTC)
	signed := s.sign(path, viewer, noon)

	for _, made := range []time.Time{noon, noon.Add(30*time.Minute - time.Second)} {
		assert.Equal(t, signed, s.sign(path, viewer, made))
		assert.Equal(t, viewer, s.read(path, signed, made.Add(30*time.Minute)))
		assert.Nil(t, s.read(path, signed, made.Add(time.Hour)))
	}
	assert.Nil(t, signer{key: []byte("another")}.read(path, signed, noon))
}
