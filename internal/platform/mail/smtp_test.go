package mail

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// relay serves one connection, for the answers that Mailpit cannot be made to give. It is silent where the answer is
// empty, and closes hungUp when the client has gone.
func relay(t *testing.T, secure *tls.Config, answers map[string]string) (address string, hungUp <-chan struct{}) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	usual := map[string]string{"EHLO": "250-relay\r\n250 AUTH PLAIN", "AUTH": "235 in", "DATA": "354 go on", "QUIT": "221 bye"}
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		socket, err := listener.Accept()
		if err != nil {
			return
		}
		if secure != nil {
			socket = tls.Server(socket, secure)
		}
		defer socket.Close()
		lines := textproto.NewConn(socket)
		_ = lines.PrintfLine("220 relay")
		for line, err := lines.ReadLine(); err == nil; line, err = lines.ReadLine() {
			verb, _, _ := strings.Cut(line, " ")
			answer, scripted := answers[verb]
			if !scripted {
				if answer = usual[verb]; answer == "" {
					answer = "250 done"
				}
			}
			if answer != "" {
				_ = lines.PrintfLine("%s", answer)
			}
			if strings.HasPrefix(answer, "354") {
				_, _ = lines.ReadDotBytes()
				_ = lines.PrintfLine("250 taken")
			}
		}
	}()
	return listener.Addr().String(), gone
}

var hello = Message{ID: "1", To: "ada@example.org", Subject: "Hello", Language: "en"}

func newSender(t *testing.T, url string) *Sender {
	sender, err := New(url, "", "pharos@example.org")
	require.NoError(t, err)
	return sender
}

func TestOnlyAFailureOfOneLetterIsARefusal(t *testing.T) {
	for name, c := range map[string]struct {
		verb, answer string
		refused      bool
	}{
		"a wrong password":        {"AUTH", "535 no", false},
		"a sign-in that is asked": {"RCPT", "530 5.7.0 Authentication required", false},
		"an unknown recipient":    {"RCPT", "550 nobody", true},
	} {
		t.Run(name, func(t *testing.T) {
			address, hungUp := relay(t, nil, map[string]string{c.verb: c.answer})
			err := newSender(t, "smtp://me:secret@"+address).Send(t.Context(), hello)
			require.ErrorContains(t, err, c.answer[:3])
			_, refused := errors.AsType[*Refusal](err)
			assert.Equal(t, c.refused, refused)
			select {
			case <-hungUp:
			case <-time.After(time.Minute):
				t.Error("the connection was left open")
			}
		})
	}
}

func TestASilentServerDoesNotHoldUpAShutdown(t *testing.T) {
	t.Parallel()
	address, _ := relay(t, nil, map[string]string{"RCPT": ""})
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	began := time.Now()
	err := newSender(t, "smtp://"+address).Send(ctx, hello)
	require.Error(t, err)
	assert.Less(t, time.Since(began), sessionTimeout)
	assert.NotErrorAs(t, err, new(*Refusal), "it is not the letter's fault")
}

func TestSMTPSChecksTheCertificateAndSignsIn(t *testing.T) {
	certified := httptest.NewTLSServer(nil)
	defer certified.Close()
	address, _ := relay(t, certified.TLS, nil)
	assert.ErrorContains(t, newSender(t, "smtps://me:secret@"+address).Send(t.Context(), hello), "certificate")

	address, _ = relay(t, certified.TLS, nil)
	sender := newSender(t, "smtps://me:secret@"+address)
	trusting := certified.Client().Transport.(*http.Transport).TLSClientConfig
	sender.transport.(*server).dial = (&tls.Dialer{Config: trusting}).DialContext
	assert.NoError(t, sender.Send(t.Context(), hello))
}
