package data

import (
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/testenv"
)

const (
	releases = "testdata/releases"
	password = "a fixture's password"
)

var release = flag.String("release", "", "write the present version's fixture under this name")

// A fixture is a folder with a backup for each engine, and the questions that its data answers. Restoring a backup
// builds the schema of its day, fills it, and then runs every later migration.
func backupIn(fixture string) string {
	if testenv.HasServices() {
		return filepath.Join(fixture, "mysql.backup")
	}
	return filepath.Join(fixture, "sqlite.backup")
}

func TestEachReleasesDataIsMigrated(t *testing.T) {
	t.Parallel()
	fixtures, err := filepath.Glob(filepath.Join(releases, "v*"))
	require.NoError(t, err)
	present := filepath.Join(t.TempDir(), "present")
	if *release != "" {
		present = filepath.Join(releases, *release)
	}
	writeFixture(t, present)
	for _, fixture := range append(fixtures, present) {
		t.Run(filepath.Base(fixture), func(t *testing.T) { checkFixture(t, fixture) })
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

func writeFixture(t *testing.T, fixture string) {
	require.NoFileExists(t, backupIn(fixture), "a release's fixture never changes")
	site := idleSite(t)
	node := site.Start(t)
	node.Import(strings.TrimSpace(string(read(t, "testdata/community.jsonl"))))
	require.NoError(t, node.App.Accounts.SetFirstPassword(t.Context(), password))
	ada, ben := node.As(1), node.As(2)
	image := ada.Upload(apptest.PNG(t, 40, 30), "Ada").Get("id").Str
	ada.Do(`mutation($id: ID) { setAvatar(imageId: $id) { id } }`, vars{"id": image})
	const hello = "00000000-0000-4000-8000-000000000001"
	ada.Do(`mutation($id: ID!) { updateTweet(id: $id, input: {content: "Hello, harbour #news"}) { id } }`, vars{"id": hello})
	ben.Do(likeTweet, vars{"id": hello})
	ben.Do(`mutation { reportUser(id: 3, comment: "Noisy") }`, nil)
	require.NoError(t, node.App.CatchUp(t.Context()))
	// The like's notification and count are left waiting: a later version must be able to take up queued work.
	node.Stop()

	require.NoError(t, os.MkdirAll(fixture, 0o755))
	require.NoError(t, os.WriteFile(backupIn(fixture), backUp(t, site, io.Discard), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(fixture, "questions.json"), read(t, "testdata/questions.json"), 0o644))
}

func checkFixture(t *testing.T, fixture string) {
	site := idleSite(t)
	require.NoError(t, restore(t, site, read(t, backupIn(fixture))))
	node := site.Start(t)
	require.NoError(t, node.App.Notifications.Deliver(t.Context()))
	require.NoError(t, node.App.Engagements.WriteBack(t.Context()))

	people := map[string]*apptest.Client{"": node.Client}
	var questions []struct {
		As, Query string
		Answer    json.RawMessage
	}
	require.NoError(t, json.Unmarshal(read(t, filepath.Join(fixture, "questions.json")), &questions))
	require.NotEmpty(t, questions)
	for _, q := range questions {
		if people[q.As] == nil {
			const login = `mutation($name: String!, $password: String!) { login(login: $name, password: $password) { token } }`
			people[q.As] = node.WithToken(node.Do(login, vars{"name": q.As, "password": password}).Get("login.token").Str)
		}
		assert.JSONEq(t, string(q.Answer), people[q.As].Do(q.Query, nil).Raw, "%s: %s", q.As, q.Query)
	}
	avatar := node.Do(`{ user(id: 1) { avatar { url } } }`, nil).Get("user.avatar.url").Str
	assert.Equal(t, http.StatusOK, node.Fetch(avatar).Status)
}
