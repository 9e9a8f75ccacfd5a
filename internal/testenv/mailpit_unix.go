//go:build unix

package testenv

import (
	"io"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// MailServer is a Mailpit that belongs to one test. It keeps its messages when it is killed.
type MailServer struct {
	*daemon
	smtp string
}

// Mailpit starts an empty SMTP server on loopback. It skips the test without services.
func Mailpit(t testing.TB) MailServer {
	t.Helper()
	skipWithout(t, "mailpit")
	api, smtp := loopback(freePort(t)), loopback(freePort(t))
	return MailServer{smtp: smtp, daemon: startDaemon(t, api, nil, "mailpit", "--listen", api, "--smtp", smtp,
		"--database", filepath.Join(t.TempDir(), "mail.db"), "--max", "0", "--disable-version-check", "--smtp-disable-rdns",
		"--smtp-auth-accept-any", "--smtp-auth-allow-insecure", "--enable-chaos")}
}

// URL stays the same across restarts.
func (s MailServer) URL() string { return "smtp://pharos:secret@" + s.smtp }

// Messages gives the summary of each that has arrived, with fields such as Subject, MessageID and To.0.Address.
func (s MailServer) Messages() []gjson.Result {
	s.t.Helper()
	return s.call(http.MethodGet, "messages?limit=100000", "").Get("messages").Array()
}

// RefuseRecipients has every recipient answered with an SMTP code or, given zero, accepted again.
func (s MailServer) RefuseRecipients(code int) {
	s.t.Helper()
	triggers := "{}"
	if code != 0 {
		triggers = `{"Recipient":{"Probability":100,"ErrorCode":` + strconv.Itoa(code) + `}}`
	}
	s.call(http.MethodPut, "chaos", triggers)
}

func (s MailServer) call(method, path, body string) gjson.Result {
	s.t.Helper()
	request, err := http.NewRequest(method, "http://"+s.address+"/api/v1/"+path, strings.NewReader(body))
	require.NoError(s.t, err)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	require.Equal(s.t, http.StatusOK, response.StatusCode, "%s", answer)
	return gjson.ParseBytes(answer)
}
