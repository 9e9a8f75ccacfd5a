package images

import (
	"testing"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestASignOutEndsURLsOnANodeThatHasCachedTheSignIn(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	ada, other := site.Start(t).Users(1)[1], site.Start(t)
	image := ada.Upload(apptest.PNG(t, 4, 3), "")
	assertServed(t, other.Client, image)

	ada.Do(`mutation { logout }`, nil)
	assertGone(t, other.Client, image)
}
