// Package demo is a small, made-up community to try Pharos on.
package demo

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"text/template"
	"time"

	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/playground"
	"github.com/pharos-server/pharos/internal/transfer"
)

// Password is that of every sample person.
const Password = "pharos-demo"

// Cast are the users who are in the groups and threads. The rest have only storybooks.
var Cast = []int64{1, 2, 3, 4, 5, 6}

const communityFile = "community.jsonl.tmpl"

//go:embed community.jsonl.tmpl examples
var files embed.FS

//go:embed storybooks.jsonl
var storybooks []byte

// Examples are operations on the sample community, for user 1.
var Examples = playground.ReadExamples(files)

var community = template.Must(template.New(communityFile).Funcs(template.FuncMap{
	"hoursAgo": func(hours time.Duration) int64 { return time.Now().Add(-hours * time.Hour).Unix() },
}).ParseFS(files, communityFile))

// Load fills an empty store. User 1 is an administrator.
func Load(ctx context.Context, importer *transfer.Importer, accounts *account.Accounts) error {
	var lines bytes.Buffer
	if err := community.Execute(&lines, nil); err != nil {
		return err
	}
	lines.Write(storybooks)
	if _, err := importer.Import(ctx, &lines); err != nil {
		return err
	}
	if err := accounts.SetFirstPassword(ctx, Password); err != nil {
		return err
	}
	return accounts.SetAdmin(ctx, "ada", true)
}

// Welcome says where to go and how to sign in.
func Welcome(url string, hasWebApp bool) string {
	webApp := url
	if !hasWebApp {
		webApp = "not in this build; with Node 20.19 or later, make run builds it"
	}
	return fmt.Sprintf(`Pharos is running a made-up community. Nothing is kept after Ctrl-C.

  Web app     %[3]s
  Playground  %[1]s/playground
  API         %[1]s/graphql

To be someone, send their number as the header x-user-id, or call login with
their name and the password %[2]q.

  1 ada (administrator), 2 ben   Staff
  3 chen, 4 dara                 Mentors, a group inside Staff
  5 emil                         Spring cohort, with chen
  6 farah                        in no group
  7 to 42                        storybooks in English and Chinese

Finding role models needs a 480 MB model, which is downloaded once, in the background.

  curl %[1]s/graphql -H 'x-user-id: 5' --json '{"query":"{ paginateTweets { nodes { content } } }"}'

`, url, Password, webApp)
}
