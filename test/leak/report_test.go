package leak

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"
)

func TestAReportOpensItsSnapshotAndNothingElse(t *testing.T) {
	t.Parallel()
	r := role{admin: true}
	site := siteWithSecrets(t, r)
	admin := newCaller(t, site, outsider)
	const reported = "As the reporter saw it"
	id := site.post(author, object{"content": secretRevision, "parentTweetId": secretRoot})
	site.edit(author, id, reported)
	site.report(member, id)

	site.As(author).Do(`mutation($id: ID!, $text: String!, $tag: String!, $image: ID!) {
		updateTweet(id: $id, input: {content: $text, title: $text, hashtags: [$tag], imageIds: [$image]}) { id }
	}`, object{"id": id, "text": secretContent, "tag": marker, "image": site.images[secretUpload]})
	site.post(member, object{"content": secretContent, "parentTweetId": id})
	site.settle()

	read := func(op *operation) (answers string) {
		for _, variables := range op.calls() {
			for _, answer := range admin.call(op, op.transports()[0], variables) {
				site.requireNoSecret(r, answer, op.field)
				answers += answer.Body
			}
		}
		return answers
	}
	queue := servedOperation("reports")
	assert.Contains(t, read(queue), reported)
	assert.JSONEq(t, `{"tweet":null,"searchTweets":{"nodes":[]}}`, admin.client.Do(
		`query($id: ID!) { tweet(id: $id) { id } searchTweets(query: "`+marker+`") { nodes { id } } }`, object{"id": id}).Raw)

	for _, op := range servedOperations(t, ast.Mutation) {
		if op.field == "removeReportedTweet" {
			require.Contains(t, read(op), reported)
		}
	}
	assert.Contains(t, read(queue), reported)
	log := read(servedOperation("auditLog"))
	assert.Contains(t, log, id)
	assert.NotContains(t, log, reported)
}

func TestAReportedImageOpensOnlyToASignedInAdministrator(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{admin: true})
	admin, insiders := site.As(outsider), imageURLs(t, site.As(member), secretRoot)
	site.report(member, secretRoot)
	site.attach(secretRoot, site.images[secretUpload])

	shown := admin.Do(`{ reports(limit: 100) { nodes { snapshot { images { id url } } } } }`, nil)
	assert.NotContains(t, shown.Raw, site.images[secretUpload], "it was added after the report")
	url := shown.Get(`reports.nodes.#.snapshot.images|@flatten|#(id=="` + site.images[secretImage] + `").url`).Str
	require.Equal(t, "private, no-cache", site.Fetch(url).Header.Get("Cache-Control"))
	require.Equal(t, http.StatusOK, site.Fetch(url).Status)

	plain, _, _ := strings.Cut(url, passMark)
	for _, other := range append(insiders, plain, strings.Replace(url, site.images[secretImage], site.images[secretUpload], 1)) {
		assertUnknown(t, site.Client, other)
	}
	admin.Do(`mutation { logout }`, nil)
	assertUnknown(t, site.Client, url)
}
