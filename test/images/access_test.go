package images

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestAURLEndsWithItsViewersAccessOnEveryNode(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	users, other := site.Start(t).Users(3), site.Start(t)
	root := post(users[1], vars{"content": "A thread"}).Get("id").Str
	reply := post(users[2], vars{"content": "", "parentTweetId": root, "imageIds": uploads(t, users[2], 1)})
	id, public := reply.Get("id").Str, reply.Get("images.0")
	response := other.Fetch(public.Get("url").Str)
	require.Equal(t, http.StatusOK, response.Status)
	assert.Equal(t, "public, no-cache", response.Header.Get("Cache-Control"))
	revalidating := other.WithHeader("If-None-Match", response.Header.Get("ETag"))

	users[1].Restrict(root, "3")
	assertGone(t, other.Client, public)
	assertLikeMissing(t, other.Client, revalidating.Fetch(public.Get("url").Str))
	listed, authors := read(users[3], id).Get("images.0"), read(users[2], id).Get("images.0")
	assertServed(t, other.Client, listed)
	assert.Equal(t, "private, no-cache", other.Fetch(listed.Get("url").Str).Header.Get("Cache-Control"))

	users[1].Restrict(root)
	assertGone(t, other.Client, listed)
	assertLikeMissing(t, other.Client, revalidating.Fetch(listed.Get("url").Str))
	assertServed(t, other.Client, authors)

	users[1].Do(removeTweet, vars{"id": root})
	assertServed(t, other.Client, authors)
	users[2].Do(removeTweet, vars{"id": id})
	assertGone(t, other.Client, authors)
}

func TestASignedURLEndsWithItsSignIn(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	phone := node.Users(1)[1]
	laptop := node.As(1)
	tweet := post(phone, vars{"content": "", "imageIds": uploads(t, phone, 1), "permissions": apptest.OnlyFor()})
	onLaptop := read(laptop, tweet.Get("id").Str).Get("images.0")

	phone.Do(`mutation { logout }`, nil)
	assertGone(t, node.Client, tweet.Get("images.0"))
	assertServed(t, node.Client, onLaptop)

	backdate(t, node, "UPDATE sessions SET expire_time = expire_time - 86401")
	assertGone(t, node.Client, onLaptop)
}

func TestAlteredURLsLookMissing(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	signed := ada.Upload(apptest.PNG(t, 4, 3), "").Get("url").Str
	path, query, _ := strings.Cut(signed, "?")
	for _, altered := range []string{
		path, path + "?pass=", path + "?pass=!", signed[:len(signed)-4], signed + "AAAA",
		strings.Replace(signed, "pass=A", "pass=B", 1),
		strings.Replace(signed, "/full", "/thumbnail", 1),
		"/image/" + upload(t, ada) + "/full?" + query,
		"/image/", "/image/nonsense/full", path + "/more",
	} {
		assertLikeMissing(t, ada, ada.Fetch(altered))
	}
}

func TestDemoViewersGetSignedURLsToo(t *testing.T) {
	t.Parallel()
	demo := apptest.NewSite(t).StartDemo(t)
	assertServed(t, demo.Client, demo.WithHeader("X-User-Id", "1").Upload(apptest.PNG(t, 4, 3), ""))
}

func TestURLsBeginWithThePublicURL(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Store.PublicURL = "https://api.example.org"
	ada := site.Start(t).Users(1)[1]
	uploaded := ada.Upload(apptest.PNG(t, 4, 3), "")
	assert.Regexp(t, `^https://api\.example\.org/image/`, uploaded.Get("url").Str)
	assertServed(t, ada, uploaded)
}

func TestAnOutageIsNotMistakenForAMissingImage(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	node := site.Start(t)
	url := node.Users(1)[1].Upload(apptest.PNG(t, 4, 3), "").Get("url").Str
	require.NoError(t, node.App.Log.Close())
	assert.Equal(t, http.StatusServiceUnavailable, node.Fetch(url).Status)
}
