package model_test

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/test/model"
)

var (
	// subjects are of the kinds that are e-mailed too, and follow the actor's name.
	subjects = map[model.NewsKind]string{
		model.FollowNews: "followed you", model.BowlNews: "gave you advice", model.FootprintNews: "left a new footprint",
	}
	quotedLine = regexp.MustCompile(`(?m)^>.*`)

	emailCases = []string{
		"a letter of FOLLOWED", "a letter of BOWL", "a letter of NEW_FOOTPRINT", "a letter quotes a tweet",
		"a letter's tweet is hidden or removed while it waits", "a letter's actor is blocked or muted while it waits",
	}
)

// newSiteWithAddresses already has the cast, with verified addresses. The stage's own import passes over them.
func newSiteWithAddresses(t *testing.T) *apptest.Site {
	site := apptest.NewSite(t)
	lines := each(firstCast, verifiedUser)
	_, err := site.Open(t).Importer.Import(t.Context(), strings.NewReader(strings.Join(lines, "\n")))
	require.NoError(t, err)
	return site
}

func verifiedUser(id model.UserID) string {
	return fmt.Sprintf(`{"type":"user","id":%d,"userName":"user%[1]d","email":%q,"emailVerified":true}`, id, addressOf(id))
}

func addressOf(user model.UserID) string { return fmt.Sprintf("user%d@example.org", user) }

// letter is what an e-mail gives away. The quote has single spaces between its words.
type letter struct{ to, subject, quote string }

func (s *stage) letterOf(deed model.Deed) letter {
	l := letter{to: addressOf(deed.Reader), subject: fmt.Sprintf("@%s %s", s.world.Name(deed.Actor), subjects[deed.Kind])}
	if tweet := s.world.Tweet(deed.Tweet); tweet != nil {
		l.quote = strings.Join(strings.Fields(tweet.Latest().Title+" "+tweet.Latest().Content), " ")
	}
	return l
}

// compareEmail sends the letters that wait, which are for the deeds that were told since it last did. They must be
// those that may still be told, and quote the tweets as they now stand.
func (s *stage) compareEmail(told, optional []model.Deed) {
	s.record("send e-mail")
	require.NoError(s.t, s.nodes[s.anyNode()].App.Mailer.Dispatch(s.t.Context()))
	paths, err := filepath.Glob(filepath.Join(s.site.Store.DataDir, "mail", "*.eml"))
	require.NoError(s.t, err)
	sent := each(paths, s.takeLetter)

	for _, deed := range where(told, func(deed model.Deed) bool { return subjects[deed.Kind] != "" }) {
		if !s.world.MayTell(deed) {
			hears := s.world.Hears(deed.Reader, deed.Actor)
			s.cover("a letter's tweet is hidden or removed while it waits", hears)
			s.cover("a letter's actor is blocked or muted while it waits", !hears)
			continue
		}
		if s.world.InMutedConversation(deed) { // muted since, and the rules leave open whether a waiting letter is new
			optional = append(slices.Clone(optional), deed)
			continue
		}
		want := s.letterOf(deed)
		index := slices.Index(sent, want)
		require.NotEqual(s.t, -1, index, "no letter %+v for %+v among %+v", want, deed, sent)
		sent = slices.Delete(sent, index, index+1)
		s.cover("a letter of "+string(deed.Kind), true)
		s.cover("a letter quotes a tweet", want.quote != "")
	}
	require.Subset(s.t, each(where(optional, s.world.MayTell), s.letterOf), sent, "letters that should not have been sent")
}

// takeLetter reads a file and removes it. Neither part may have a tweet's words that the quote does not.
func (s *stage) takeLetter(path string) letter {
	raw, err := os.ReadFile(path)
	require.NoError(s.t, err)
	require.NoError(s.t, os.Remove(path))
	message, err := mail.ReadMessage(bytes.NewReader(raw))
	require.NoError(s.t, err)
	to, err := mail.ParseAddress(message.Header.Get("To"))
	require.NoError(s.t, err)
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	require.NoError(s.t, err)

	var text, html []byte
	parts := multipart.NewReader(message.Body, parameters["boundary"])
	for _, body := range []*[]byte{&text, &html} {
		part, err := parts.NextPart()
		require.NoError(s.t, err)
		*body, err = io.ReadAll(part)
		require.NoError(s.t, err)
	}
	quoted := strings.ReplaceAll(strings.Join(quotedLine.FindAllString(string(text), -1), " "), ">", "")
	for _, body := range [][]byte{text, html} {
		require.Equal(s.t, wording.FindAllString(quoted, -1), wording.FindAllString(string(body), -1), "%s", body)
	}
	return letter{to: to.Address, subject: message.Header.Get("Subject"), quote: strings.Join(strings.Fields(quoted), " ")}
}
