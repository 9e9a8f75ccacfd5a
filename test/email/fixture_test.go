// Package email_test reads the e-mail that a server writes into its data directory.
package email_test

import (
	"bytes"
	"context"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const (
	publicURL = "https://pharos.example.org"
	choose    = `mutation($input: UpdateEmailPreferencesInput!) { updateEmailPreferences(input: $input) { language } }`
)

type vars = apptest.Vars

// town has users with verified addresses, and no worker: nothing is sent until a test says so.
type town struct {
	*apptest.Node
	t      *testing.T
	users  []*apptest.Client
	folder string
}

func newTown(t *testing.T, users int) town {
	t.Parallel()
	return openTown(t, users)
}

func openTown(t *testing.T, users int) town {
	site := apptest.NewSite(t)
	site.Store.PublicURL, site.Server.Worker = publicURL, false
	site.Server.RateLimit = 10_000
	node := site.Start(t)
	w := town{Node: node, t: t, users: node.Users(users), folder: filepath.Join(site.Store.DataDir, "mail")}
	w.sql("UPDATE users SET email_verified = 1")
	return w
}

func (w town) write(change func(context.Context, *changelog.Tx) error) {
	w.t.Helper()
	require.NoError(w.t, w.App.Log.Write(w.t.Context(), change))
}

func (w town) sql(statement string) {
	w.t.Helper()
	w.write(func(ctx context.Context, tx *changelog.Tx) error {
		_, err := tx.ExecContext(ctx, statement)
		return err
	})
}

func (w town) queue(letters ...event.Letter) {
	w.t.Helper()
	w.write(func(ctx context.Context, tx *changelog.Tx) error { return w.App.Mailer.Queue(ctx, tx, letters) })
}

// queueLink writes to user 1.
func (w town) queueLink(kind, address, token string) {
	w.t.Helper()
	w.write(func(ctx context.Context, tx *changelog.Tx) error {
		return w.App.Mailer.QueueLink(ctx, tx, kind, 1, address, token)
	})
}

func (w town) unsent() int { return w.App.DB.Client.Letter.Query().CountX(w.t.Context()) }

func (w town) post(author int, title, content string) (id string, seq int64) {
	id = w.users[author].Do(`mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }`,
		vars{"input": vars{"title": title, "content": content}}).Get("createTweet.id").String()
	return id, w.App.DB.Client.Tweet.Query().Where(tweet.UUID(uuid.MustParse(id))).OnlyIDX(w.t.Context())
}

type message struct {
	mail.Header
	to, subject, text, html string
}

// send does the worker's part, and takes what it wrote out of the folder.
func (w town) send() (messages []message) {
	w.t.Helper()
	ctx := w.t.Context()
	require.NoError(w.t, w.App.Worker.Drain(ctx))
	require.NoError(w.t, w.App.Mailer.Dispatch(ctx))
	require.Zero(w.t, w.unsent())
	require.Zero(w.t, w.App.DB.Client.Enclosure.Query().CountX(ctx))
	paths, err := filepath.Glob(filepath.Join(w.folder, "*.eml"))
	require.NoError(w.t, err)
	for _, path := range paths {
		messages = append(messages, w.read(path))
		require.NoError(w.t, os.Remove(path))
	}
	return messages
}

func (w town) sendOne() message {
	w.t.Helper()
	messages := w.send()
	require.Len(w.t, messages, 1)
	return messages[0]
}

func (w town) read(path string) message {
	raw, err := os.ReadFile(path)
	require.NoError(w.t, err)
	parsed, err := mail.ReadMessage(bytes.NewReader(raw))
	require.NoError(w.t, err)
	to, err := parsed.Header.AddressList("To")
	require.NoError(w.t, err)
	require.Len(w.t, to, 1)
	m := message{Header: parsed.Header, to: to[0].Address}
	m.subject, err = new(mime.WordDecoder).DecodeHeader(m.Get("Subject"))
	require.NoError(w.t, err)
	_, parameters, err := mime.ParseMediaType(m.Get("Content-Type"))
	require.NoError(w.t, err)
	parts := multipart.NewReader(parsed.Body, parameters["boundary"])
	for _, body := range []*string{&m.text, &m.html} {
		part, err := parts.NextPart()
		require.NoError(w.t, err)
		content, err := io.ReadAll(part)
		require.NoError(w.t, err)
		*body = string(content)
	}
	return m
}

func addressesOf(messages []message) (addresses []string) {
	for _, m := range messages {
		addresses = append(addresses, m.to)
	}
	return addresses
}
