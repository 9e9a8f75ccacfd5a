package images

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/apptest"
)

// This plays the two steps of one request, with writes between them.
func TestImagesAddedAfterARevocationStayHiddenFromARequestUnderWay(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	ada, reader := node.Users(2)[1], &access.Viewer{ID: 2}
	id := post(ada, vars{"content": "Hello", "permissions": apptest.OnlyFor("2")}).Get("id").Str
	tweet, err := node.App.Door.Require(t.Context(), reader, uuid.MustParse(id))
	require.NoError(t, err)

	ada.Restrict(id)
	edit(ada, id, vars{"imageIds": uploads(t, ada, 1)})

	images, err := node.App.Images.OfTweets(t.Context(), reader, []*access.Tweet{tweet})
	require.NoError(t, err)
	assert.Empty(t, images[0])
}
