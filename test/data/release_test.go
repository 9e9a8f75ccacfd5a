package data

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/erasure"
	"github.com/pharos-server/pharos/internal/platform/broker"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/relay"
)

// tweetID is the id of a tweet in testdata/community.jsonl.
func tweetID(n int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", n) }

// fixtureSite is an idleSite with an embedding service whose vectors are hashes, so that it needs no model.
func fixtureSite(t *testing.T) *apptest.Site {
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&request))
		var data []vars
		for i, text := range request.Input {
			data = append(data, vars{"index": i, "embedding": sha256.Sum256([]byte(text))})
		}
		assert.NoError(t, json.NewEncoder(w).Encode(vars{"data": data}))
	}))
	t.Cleanup(service.Close)
	site := idleSite(t)
	site.Store.ModelDir, site.Store.EmbeddingURL, site.Store.EmbeddingModel = "", service.URL, "hashes"
	return site
}

// writeFixture saves this engine's backup. The first engine also saves the files that both share.
func writeFixture(t *testing.T, f fixture) {
	require.NoFileExists(t, f.backup(), "a release's fixture never changes")
	site := fixtureSite(t)
	node := site.Start(t)
	fillCommunity(t, node)
	finishWork(t, node)
	require.NoError(t, os.RemoveAll(filepath.Join(site.Store.DataDir, "mail")))
	leaveWorkWaiting(t, node)
	if *release != "" {
		for _, table := range tablesOf(t, node.App.DB) {
			if table != "migration_progress" { // it has rows only during a migration
				require.NotZero(t, count(t, node, "`"+table+"`"), "the fixture needs a row in %s", table)
			}
		}
	}
	require.NoError(t, os.MkdirAll(string(f), 0o755))
	require.NoError(t, os.WriteFile(f.backup(), backUp(t, site, io.Discard), 0o644))
	if _, err := os.Stat(f.answers()); err == nil {
		return
	}

	// An export leaves out waiting work, so it is made when the answers are.
	finishWork(t, node)
	var export bytes.Buffer
	_, err := node.App.Exporter.Export(t.Context(), &export)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(f.export(), export.Bytes(), 0o644))
	require.NoError(t, os.WriteFile(f.checksums(), checksumFile(t), 0o644))

	recorded := answers{Mail: mailRecipients(t, site)}
	require.NoError(t, json.Unmarshal(read(t, "testdata/questions.json"), &recorded.Questions))
	for i, q := range recorded.Questions {
		recorded.Questions[i].Answer = json.RawMessage(ask(t, node, q))
	}
	encoded, err := json.MarshalIndent(recorded, "", " ")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(f.answers(), append(encoded, '\n'), 0o644))
}

// fillCommunity imports testdata/community.jsonl, and does through the API what an import cannot.
func fillCommunity(t *testing.T, node *apptest.Node) {
	lines := []string{strings.TrimSpace(string(read(t, "testdata/community.jsonl")))}
	for n := 101; n <= 200; n++ {
		lines = append(lines, fmt.Sprintf(
			`{"type":"tweet","id":%q,"authorId":%d,"content":"%d #long","createTime":%d,"parentTweetId":%q}`,
			tweetID(n), 2+n%2, n, 1767225600+n, tweetID(100)))
	}
	node.Import(lines...)
	require.NoError(t, node.App.Accounts.SetFirstPassword(t.Context(), password))
	ada, ben, chen, sam := node.As(1), node.As(2), node.As(3), node.As(8)
	upload := func(by *apptest.Client, width int, alt string) string {
		return by.Upload(apptest.PNG(t, width, 30), alt).Get("id").Str
	}
	edit := func(by *apptest.Client, n int, input vars) {
		by.Do(`mutation($id: ID!, $input: UpdateTweetInput!) { updateTweet(id: $id, input: $input) { id } }`,
			vars{"id": tweetID(n), "input": input})
	}

	ada.Do(`mutation($id: ID) { setAvatar(imageId: $id) { id } }`, vars{"id": upload(ada, 40, "Ada")})
	edit(ada, 1, vars{"content": "Hello, harbour #news"})
	edit(ada, 2, vars{"imageIds": []string{upload(ada, 41, "The bill")}})
	edit(ben, 22, vars{"content": "By half"})
	edit(ben, 25, vars{"content": "I will ask"})
	chen.Do(setPermissions, vars{"id": tweetID(90), "input": vars{"inheritViewPermissions": true, "inheritEditPermissions": true}})
	chen.Do(likeTweet, vars{"id": tweetID(1)})
	chen.Do(`{ searchTweets(query: "rent") { nodes { id } } }`, nil)
	chen.Do(removeTweet, vars{"id": chen.Post(vars{"content": "Oops", "idempotencyKey": "a key that is spent"})})
	ada.Do(`mutation { removeGroup(id: 4) }`, nil)
	for _, reader := range []*apptest.Client{ada, ben, chen} { // what a digest holds depends on the day it is sent
		reader.Do(`mutation { updateEmailPreferences(input: {language: ZH_HANT, digest: false}) { digest } }`, nil)
	}

	const report = `mutation($id: ID!, $comment: String) { reportTweet(id: $id, category: SPAM, comment: $comment) }`
	for n, comment := range []string{"Left open", "Upheld"} {
		edit(sam, 61+n, vars{"imageIds": []string{upload(sam, 42+n, "Pills")}})
		ben.Do(report, vars{"id": tweetID(61 + n), "comment": comment})
	}
	ben.Do(`mutation { reportUser(id: 3, comment: "Dismissed") }`, nil)
	reportID := func(comment string) vars {
		return vars{"id": ada.Do(`{ reports { nodes { id comment } } }`, nil).Get(`reports.nodes.#(comment=="` + comment + `").id`).Str}
	}
	ada.Do(`mutation($id: ID!) { removeReportedTweet(id: $id, reason: "Spam") { id } }`, reportID("Upheld"))
	ada.Do(`mutation($id: ID!) { dismissReport(id: $id, reason: "Harmless") { id } }`, reportID("Dismissed"))
	require.NoError(t, node.App.Eraser.DeleteAsOperator(t.Context(), 9))

	require.NoError(t, node.App.Notifications.Deliver(t.Context()))
	ada.Do(`mutation { markAllNotificationsRead }`, nil)
	require.NoError(t, node.App.Rankings.RankAll(t.Context()))
	require.NoError(t, node.App.Prune(t.Context()))
}

// leaveWorkWaiting fills every queue, since a later version must be able to take up this one's work.
func leaveWorkWaiting(t *testing.T, node *apptest.Node) {
	ctx := t.Context()
	ada, ben, chen, dara := node.As(1), node.As(2), node.As(3), node.As(4)

	// E-mail, and events for a broker that is never dialled.
	node.App.Notifications.Publish = (&relay.Relay{Broker: &broker.Broker{}}).Store
	ada.Do(`mutation { sendKeywordDigest }`, nil)
	ada.Do(`mutation { suspendUser(id: 8, reason: "Spam") { id } }`, nil)
	dara.Do(`mutation { requestEmailVerification }`, nil)
	dara.Do(`mutation { followUser(id: 2) { id } }`, nil)
	require.NoError(t, node.App.Notifications.Deliver(ctx))

	// Events, counts and indexing. The long thread's new audience is wide enough to have it linked and swept.
	ben.Do(likeTweet, vars{"id": tweetID(1)})
	dara.Do(`mutation { followUser(id: 3) { id } }`, nil)
	chen.Post(vars{"content": "A latecomer greets @ada"})
	dara.Do(`mutation($id: ID!) { updateTweet(id: $id, input: {content: "Barley"}) { id } }`, vars{"id": tweetID(8)})
	ada.Restrict(tweetID(100), strings.Fields("2 3 6 11 12 13 14 15 16 17 18")...)
	require.Equal(t, 1, count(t, node, "tweets WHERE linked"))
	ada.Do(`mutation { createGroup(createGroupInput: {name: "Readers", userIds: [17, 18]}) { id } }`, nil)
	ada.Do(`mutation { announce(title: "Moving", text: "We upgrade tonight") { id } }`, nil)

	// A removal and an erasure, as a crash leaves them.
	execute(t, node,
		"INSERT INTO jobs (kind, payload, due_time) SELECT 'finish removing a thread', id, 0 FROM tweets WHERE uuid = ?",
		tweetID(70))
	crash, steps := errors.New("crash"), node.App.Eraser.Steps
	node.App.Eraser.Steps = []erasure.Step{func(context.Context, *changelog.Tx, int64) (bool, error) { return false, crash }}
	require.ErrorIs(t, node.App.Eraser.DeleteAsOperator(ctx, 10), crash)
	node.App.Eraser.Steps = steps

	for _, kind := range []string{"finish removing a thread", "finish erasing an account", "sweep timeline", "queue digests"} {
		require.Equal(t, 1, count(t, node, "jobs WHERE kind = '"+kind+"'"), kind)
	}
}
