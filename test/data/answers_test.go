package data

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/mail"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
)

const password = "a fixture's password"

// answers are what a release said about its fixture, once the waiting work was done.
type answers struct {
	// Mail is the addresses that were sent e-mail.
	Mail      []string   `json:"mail"`
	Questions []question `json:"questions"`
}

type question struct {
	// As is a user name, or empty for someone who is signed out.
	As     string          `json:"as"`
	Query  string          `json:"query"`
	Answer json.RawMessage `json:"answer"`
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

func readAnswers(t *testing.T, f fixture) (recorded answers) {
	t.Helper()
	require.NoError(t, json.Unmarshal(read(t, f.answers()), &recorded))
	require.NotEmpty(t, recorded.Questions)
	require.NotEmpty(t, recorded.Mail)
	return recorded
}

func checkAnswers(t *testing.T, node *apptest.Node, recorded answers) {
	t.Helper()
	for _, q := range recorded.Questions {
		assert.JSONEq(t, string(q.Answer), ask(t, node, q), "%s: %s", q.As, q.Query)
	}
}

var imageURL = regexp.MustCompile(`"(url|thumbnailUrl)":("[^"]*")`)

// ask gives a question's answer. Image URLs expire, so each is replaced by a hash of the bytes that it serves.
func ask(t *testing.T, node *apptest.Node, q question) string {
	t.Helper()
	client := node.Client
	if q.As != "" {
		const login = `mutation($name: String!, $password: String!) { login(login: $name, password: $password) { token } }`
		client = node.WithToken(node.Do(login, vars{"name": q.As, "password": password}).Get("login.token").Str)
	}
	return imageURL.ReplaceAllStringFunc(client.Do(q.Query, nil).Raw, func(field string) string {
		parts := imageURL.FindStringSubmatch(field)
		image := client.Fetch(gjson.Parse(parts[2]).Str)
		require.Equal(t, http.StatusOK, image.Status, q.Query)
		return fmt.Sprintf(`%q:"%.8x"`, parts[1], sha256.Sum256([]byte(image.Body)))
	})
}

func mailRecipients(t *testing.T, site *apptest.Site) (addresses []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(site.Store.DataDir, "mail", "*.eml"))
	require.NoError(t, err)
	for _, path := range paths {
		message, err := mail.ReadMessage(strings.NewReader(string(read(t, path))))
		require.NoError(t, err)
		to, err := mail.ParseAddress(message.Header.Get("To"))
		require.NoError(t, err)
		addresses = append(addresses, to.Address)
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}
