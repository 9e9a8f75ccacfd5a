// Package media keeps images.
package media

import (
	"net/http"

	"github.com/google/uuid"
)

// Image is a picture that the request's viewer may see.
type Image struct {
	ID            uuid.UUID
	Width, Height int
	Alt           *string
}

// Images is the store of images. It serves their bytes under /image/.
type Images struct{ http.Handler }
