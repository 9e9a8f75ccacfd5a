package wide

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/report"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const password = "correct horse"

// do runs one of the web app's operations, and gives its first field.
func (w *world) do(client *apptest.Client, name string, variables vars) gjson.Result {
	return client.Do(w.web.document(name), variables).Get("@values.0")
}

// after is a preparation that first runs another operation with the same variables, such as the opposite one.
func after(name string, prepare preparation) preparation {
	return func(w *world) (*apptest.Client, vars) {
		client, variables := prepare(w)
		w.do(client, name, variables)
		return client, variables
	}
}

func newAccount() vars {
	name := strings.ToLower(rand.Text())
	return vars{"userName": name, "email": name + "@example.org", "password": password}
}

// newcomer is someone who has just signed up.
type newcomer struct {
	*apptest.Client
	id, email, refreshToken string
}

func (w *world) newcomer() newcomer {
	account := newAccount()
	made := w.do(w.Client, "SignUp", vars{"input": account})
	return newcomer{
		Client: w.WithToken(made.Get("token").String()),
		id:     made.Get("user.id").String(), email: account["email"].(string), refreshToken: made.Get("refreshToken").String(),
	}
}

func byNewcomer(variables vars) preparation {
	return func(w *world) (*apptest.Client, vars) { return w.newcomer().Client, variables }
}

func (w *world) post(client *apptest.Client) string {
	return w.do(client, "Post", vars{"input": vars{"content": "Soon to go"}}).Get("id").String()
}

// thread imports a new tweet with a hundredth of the community's size in replies.
func (w *world) thread(authorID any) string {
	root := uuid.NewString()
	w.load(func(write func(vars)) {
		write(vars{"type": "tweet", "id": root, "authorId": authorID, "content": "Root"})
		for n := range w.size / 100 {
			write(vars{"type": "tweet", "id": uuid.New(), "authorId": w.friend(n), "content": "Reply", "parentTweetId": root})
		}
	})
	return root
}

// report files one about a new tweet, and gives its id.
func (w *world) report() int {
	w.do(w.newcomer().Client, "ReportTweet", vars{"id": w.post(w.as(hermit)), "category": "SPAM"})
	return int(w.App.DB.Client.Report.Query().Order(ent.Desc(report.FieldID)).FirstIDX(w.b.Context()))
}

func (w *world) group(userIDs ...any) string {
	return w.do(w.as(star), "NewGroup", vars{"input": vars{"name": "New", "userIds": userIDs}}).Get("id").String()
}

func (w *world) execute(statement string) {
	require.NoError(w.b, w.App.Log.Write(w.b.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		_, err := tx.ExecContext(ctx, statement)
		return err
	}))
}
