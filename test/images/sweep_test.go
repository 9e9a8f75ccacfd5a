package images

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/blob"
)

// copiesOf counts what the blob store holds of an image.
func copiesOf(t *testing.T, node *apptest.Node, id string) (copies int) {
	t.Helper()
	for _, size := range []string{"full", "thumbnail"} {
		if content, err := node.App.Blobs.Open(t.Context(), id[:2]+"/"+id+"-"+size); err != nil {
			require.ErrorIs(t, err, blob.ErrNotFound)
		} else {
			require.NoError(t, content.Close())
			copies++
		}
	}
	return copies
}

func TestTheSweepDeletesWhatIsDueAndNothingElse(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	nodes := []*apptest.Node{site.Start(t), site.Start(t)}
	ada, images := nodes[0].Users(1)[1], nodes[0].App.DB.Client.Image
	kept, due := uploads(t, ada, 3), uploads(t, ada, 3)

	id := post(ada, vars{"content": "", "imageIds": []string{kept[0], due[0]}}).Get("id").Str
	edit(ada, id, vars{"imageIds": kept[:1]})
	ada.Do(setAvatar, vars{"id": due[1]})
	ada.Do(setAvatar, vars{"id": kept[1]})
	root := post(ada, vars{"content": "A thread", "imageIds": due[2:]}).Get("id").Str
	post(ada, vars{"content": "", "parentTweetId": root, "imageIds": kept[2:]})
	ada.Do(removeTweet, vars{"id": root})

	dayOld := ada.Upload(apptest.PNG(t, 4, 3), "")
	due = append(due, dayOld.Get("id").Str)
	backdate(t, nodes[0], "UPDATE images SET delete_time = delete_time - 86401 WHERE id = ?", due[3])
	assertGone(t, ada, dayOld)
	ada.Fails("NOT_FOUND", setAvatar, vars{"id": due[3]})

	var sweeps sync.WaitGroup
	for _, node := range nodes {
		sweeps.Go(func() { assert.NoError(t, node.App.Images.Sweep(t.Context())) })
	}
	sweeps.Wait()
	assert.Equal(t, len(kept), images.Query().CountX(t.Context()))
	for _, id := range kept {
		assert.Equal(t, 2, copiesOf(t, nodes[0], id))
	}
	for _, id := range due {
		assert.Zero(t, copiesOf(t, nodes[0], id))
	}
}
