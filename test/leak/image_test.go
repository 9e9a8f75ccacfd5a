package leak

import (
	"encoding/base64"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const passMark = "?pass="

// imageURLs gives the URLs of a tweet's image and of its thumbnail, having seen that they work.
func imageURLs(t *testing.T, c *apptest.Client, tweetID string) []string {
	t.Helper()
	image := c.Do(`query($id: ID!) { tweet(id: $id) { images { url thumbnailUrl } } }`, object{"id": tweetID}).
		Get("tweet.images.0")
	urls := []string{image.Get("url").String(), image.Get("thumbnailUrl").String()}
	for _, url := range urls {
		fetched := c.Fetch(url)
		require.Equal(t, http.StatusOK, fetched.Status, url)
		require.Equal(t, http.StatusNotModified, c.WithHeader("If-None-Match", etagOf(url)).Fetch(url).Status, url)
	}
	return urls
}

func etagOf(url string) string {
	plain, _, _ := strings.Cut(url, "?")
	return `"` + path.Base(path.Dir(plain)) + "-" + path.Base(plain) + `"`
}

// assertUnknown asks for a URL in each way that is answered differently for an image that is there.
func assertUnknown(t *testing.T, c *apptest.Client, url string) {
	t.Helper()
	ask := func(url string) []apptest.Response {
		answers := []apptest.Response{
			c.Request(http.MethodGet, url, nil),
			c.Request(http.MethodHead, url, nil),
			c.WithHeader("If-None-Match", etagOf(url)).Request(http.MethodGet, url, nil),
			c.WithHeader("Range", "bytes=999999-").Request(http.MethodGet, url, nil),
		}
		for _, answer := range answers {
			answer.Header.Del("Date")
			answer.Header.Del("X-Request-Id")
		}
		return answers
	}
	unknown := ask("/image/" + unknownImageID + "/full")
	require.Equal(t, http.StatusNotFound, unknown[0].Status)
	assert.Equal(t, unknown, ask(url), url)
}

func TestAHiddenImagesPlainURLIsUnknown(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{admin: true, formerMember: true, onEditList: true, replied: true})
	unused := site.As(author).Upload(apptest.PNG(t, 4, 3), secretAlt)
	signed := append(imageURLs(t, site.As(author), secretRoot), unused.Get("url").Str, unused.Get("thumbnailUrl").Str)
	for _, url := range signed {
		require.Equal(t, http.StatusOK, site.Fetch(url).Status)
		plain, _, _ := strings.Cut(url, passMark)
		assertUnknown(t, site.Client, plain)
		assertUnknown(t, site.As(outsider), plain)
	}
}

func TestNoSharedCacheMayKeepARestrictedImage(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	for _, url := range imageURLs(t, site.As(member), secretRoot) {
		for status, answer := range map[int]apptest.Response{
			http.StatusOK:             site.Fetch(url),
			http.StatusNotModified:    site.WithHeader("If-None-Match", etagOf(url)).Fetch(url),
			http.StatusPartialContent: site.WithHeader("Range", "bytes=0-9").Fetch(url),
		} {
			assert.Equal(t, status, answer.Status, url)
			assert.Equal(t, "private, no-cache", answer.Header.Get("Cache-Control"), "%d for %s", status, url)
		}
	}
}

func TestAnImagesURLIsUnknownOnceItsViewerLosesAccess(t *testing.T) {
	t.Parallel()
	for name, loss := range map[string]struct {
		tweetID string
		cause   func(s *site, viewer *apptest.Client)
	}{
		"taken out of a nested group": {secretRoot, func(s *site, _ *apptest.Client) {
			s.As(author).Do(removeMember, object{"id": innerCircle, "user": member})
		}},
		"taken off the list":  {secretRoot, func(s *site, _ *apptest.Client) { s.hide(secretRoot) }},
		"the parent narrowed": {secretReply, func(s *site, _ *apptest.Client) { s.hide(secretRoot) }},
		"no longer public":    {authorsNews, func(s *site, _ *apptest.Client) { s.hide(authorsNews) }},
		"the tweet removed":   {secretRoot, func(s *site, _ *apptest.Client) { s.remove(secretRoot) }},
		"signed out": {secretRoot, func(_ *site, viewer *apptest.Client) {
			viewer.Do(`mutation { logout }`, nil)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := siteWithSecrets(t, role{})
			site.attach(secretReply, site.images[secretUpload])
			viewer := site.As(member)
			urls := imageURLs(t, viewer, loss.tweetID)
			loss.cause(site, viewer)
			for _, url := range urls {
				assertUnknown(t, site.Client, url)
			}
		})
	}
}

func TestAnAlteredImageURLIsUnknown(t *testing.T) {
	t.Parallel()
	site, twin := siteWithSecrets(t, role{}), siteWithSecrets(t, role{})
	hidden := imageURLs(t, site.As(member), secretRoot)
	passOf := func(url string) string { return url[strings.Index(url, passMark)+len(passMark):] }
	own, foreign := imageURLs(t, site.As(outsider), sharedTweet), imageURLs(t, twin.As(member), secretRoot)
	insidersOther := imageURLs(t, site.As(member), sharedTweet)

	for size, url := range hidden {
		genuine := passOf(url)
		passes := []string{
			"", genuine[:len(genuine)/2], genuine[:len(genuine)-1], genuine + "A",
			passOf(hidden[1-size]), passOf(own[size]), passOf(insidersOther[size]), passOf(foreign[size]),
		}
		// The bytes name the viewer, their sign-in and the expiry, and end with the signature.
		signed, err := base64.RawURLEncoding.DecodeString(genuine)
		require.NoError(t, err)
		for i := range signed {
			signed[i] ^= 1
			passes = append(passes, base64.RawURLEncoding.EncodeToString(signed))
			signed[i] ^= 1
		}
		for _, pass := range passes {
			assertUnknown(t, site.Client, strings.TrimSuffix(url, genuine)+pass)
		}
		assertUnknown(t, site.Client, strings.Replace(url, site.images[secretImage], unknownImageID, 1))
		assertUnknown(t, site.Client, strings.Replace(url, passMark, "/"+passMark, 1))
	}
}
