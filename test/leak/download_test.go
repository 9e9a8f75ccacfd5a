package leak

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func download(c *apptest.Client) apptest.Response { return c.Request(http.MethodGet, "/download", nil) }

func compareDownloads(r role, with, without *caller) {
	t := with.t
	t.Helper()
	got, want := download(with.client), download(without.client)
	if r.signedOut {
		require.Equal(t, http.StatusUnauthorized, got.Status)
	} else {
		require.Contains(t, got.Body, `"type":"user"`)
	}
	require.Equal(t, masked([]apptest.Response{want}), masked([]apptest.Response{got}), "the download")
	require.NotContains(t, got.Body, marker)
}

// The control: a download has its owner's secrets, and names other people's tweets for as long as it may.
func TestADownloadHasSecretsOnlyWhileItsOwnerMaySeeThem(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	own := download(site.As(author)).Body
	for _, secret := range []string{
		secretContent, secretRevision, secretAlt, secretGroup, secretEmail, secretAnswer, authorsBirthday, listedDraft,
	} {
		assert.Contains(t, own, secret)
	}

	site.report(member, secretNews)
	assert.Contains(t, download(site.As(member)).Body, secretNews)
	site.As(author).Do(removeMember, object{"id": innerCircle, "user": member})
	assert.NotContains(t, download(site.As(member)).Body, secretNews)
}
