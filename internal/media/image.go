// Package media keeps images: it takes uploads, gives them to tweets and users, and serves their bytes to those who
// may see them. SQL says what each image is for. The blob store holds only bytes, and is never waited for in a write.
package media

import (
	"context"
	"crypto/hkdf"
	"crypto/sha256"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/platform/blob"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/imaging"
)

// Image is a picture that the request's viewer may see.
type Image struct {
	ID            uuid.UUID
	Width, Height int
	Alt           *string

	// public is set if someone who is signed out may see it too.
	public bool
}

// Size is one of the copies that are kept of each image. Its value ends the copy's URL and its key in the blob store.
type Size string

// The sizes.
const (
	Full      Size = "full"
	Thumbnail Size = "thumbnail"
)

// blobKey spreads images over 256 folders, since a file system slows with millions of names in one.
func blobKey(id uuid.UUID, size Size) string {
	name := id.String()
	return name[:2] + "/" + name + "-" + string(size)
}

// Config is what Images is built from.
type Config struct {
	DB       *database.DB
	Log      *changelog.Log
	Cache    *cache.Cache
	Door     *access.Door
	Accounts *account.Accounts
	Blobs    blob.Store
	// Secret is the installation's, so that a URL works on every node.
	Secret []byte
	// PublicURL begins each URL, and has no slash at its end. Empty leaves them relative to the root.
	PublicURL string
}

// Images is the store of images. It serves their bytes under /image/.
type Images struct {
	// AuthorizeAlt is called within each write that changes the alt text of a tweet's image, and can refuse it.
	AuthorizeAlt func(ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, tweetSeq int64) error

	tables
	db        *database.DB
	log       *changelog.Log
	door      *access.Door
	accounts  *account.Accounts
	blobs     blob.Store
	converter *imaging.Converter
	signer    signer
	publicURL string
}

// New adds the tables of images to the cache.
func New(c Config) (*Images, error) {
	key, err := hkdf.Key(sha256.New, c.Secret, nil, "pharos image URLs", sha256.Size)
	if err != nil {
		return nil, err
	}
	return &Images{
		tables: newTables(c.Cache), db: c.DB, log: c.Log, door: c.Door, accounts: c.Accounts, blobs: c.Blobs,
		converter: imaging.NewConverter(), signer: signer{key}, publicURL: c.PublicURL,
	}, nil
}
