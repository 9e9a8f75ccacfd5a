package leak

import (
	"bytes"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sendMail does the worker's part, and takes the outsider's letters out of the folder.
func (s *site) sendMail() (letters []string) {
	s.t.Helper()
	s.settle()
	require.NoError(s.t, s.App.Mailer.Dispatch(s.t.Context()))
	paths, err := filepath.Glob(filepath.Join(s.mailFolder, "*.eml"))
	require.NoError(s.t, err)
	for _, path := range paths {
		if to, letter := readLetter(s.t, path); strings.Contains(to, outsidersEmail) {
			letters = append(letters, letter)
		}
		require.NoError(s.t, os.Remove(path))
	}
	return letters
}

// readLetter gives the subject, the text and the HTML, decoded, as one string.
func readLetter(t *testing.T, path string) (to, letter string) {
	t.Helper()
	raw, err := os.ReadFile(path)
	require.NoError(t, err)
	message, err := mail.ReadMessage(bytes.NewReader(raw))
	require.NoError(t, err)
	letter, err = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	require.NoError(t, err)
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	require.NoError(t, err)
	parts := multipart.NewReader(message.Body, parameters["boundary"])
	for range 2 {
		part, err := parts.NextPart()
		require.NoError(t, err)
		body, err := io.ReadAll(part)
		require.NoError(t, err)
		letter += "\n" + string(body)
	}
	return message.Header.Get("To"), letter
}

// writeToFollowers has the author publish a footprint and answer the outsider's, and queues the letters about both.
func (s *site) writeToFollowers(permissions object) (ids []string) {
	s.t.Helper()
	made := s.As(author).Do(`mutation($text: String!, $step: ID!, $at: Timestamp!, $to: UpdateTweetPermissions) {
		createFootprint(input: {title: $text, content: $text, occurAt: $at, permissions: $to}) { id }
		createBowl(input: {footprintId: $step, content: $text, permissions: $to}) { id }
	}`, object{"text": secretContent, "step": ownStep, "at": longAgo, "to": permissions})
	footprint := made.Get("createFootprint.id").Str
	s.As(author).Do(`mutation($id: ID!) { publishFootprint(id: $id) { id } }`, object{"id": footprint})
	s.settle()
	return []string{footprint, made.Get("createBowl.id").Str}
}

func TestALetterIsSentOnlyIfItsReaderMayStillSeeTheTweet(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	forCircle := onlyFor()
	forCircle["viewPermissionsGroupIds"] = []int{circle}
	unread := func() int64 { return site.As(outsider).Do(inbox, nil).Get("unreadNotificationCount").Int() }

	site.writeToFollowers(forCircle)
	assert.Empty(t, site.sendMail(), "never a member")

	site.As(author).Do(`mutation($id: ID!) { addGroupMembers(id: $id, userIds: [3]) { id } }`, object{"id": innerCircle})
	site.writeToFollowers(forCircle)
	letters := site.sendMail()
	require.Len(t, letters, 2)
	for _, letter := range letters {
		assert.Contains(t, letter, secretContent)
	}

	for name, lose := range map[string]func(id string){"hidden": site.hide, "removed": site.remove} {
		before := unread()
		ids := site.writeToFollowers(forCircle)
		require.Greater(t, unread(), before, name)
		for _, id := range ids {
			lose(id)
		}
		assert.Equal(t, before, unread(), name)
		assert.Empty(t, site.sendMail(), name)
	}

	site.writeToFollowers(forCircle)
	site.As(author).Do(removeMember, object{"id": innerCircle, "user": outsider})
	assert.Empty(t, site.sendMail(), "a former member")

	site.writeToFollowers(nil)
	site.As(author).Do(`mutation { blockUser(id: 3) { id } }`, nil)
	assert.Empty(t, site.sendMail(), "blocked")
}

func TestADigestHasOnlyWhatIsPublicWhenItIsSent(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{admin: true})
	site.post(author, object{"content": "Lighthouse"})
	withdrawn := site.post(author, object{"content": secretContent})
	site.settle()
	admin := site.As(outsider)
	require.Contains(t, admin.Do(`{ trendingKeywords(limit: 10) { word } }`, nil).Raw, marker)
	admin.Do(`mutation { sendKeywordDigest }`, nil)
	site.settle()
	site.hide(withdrawn)

	letters := site.sendMail()
	require.Len(t, letters, 1)
	assert.Contains(t, letters[0], "lighthouse")
	assert.NotContains(t, letters[0], marker)
}
