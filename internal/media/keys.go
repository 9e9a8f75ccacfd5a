package media

import "github.com/google/uuid"

// Keys name an image's two files in the blob store: the full size, and the thumbnail.
func Keys(id uuid.UUID) [2]string { return [2]string{blobKey(id, Full), blobKey(id, Thumbnail)} }
