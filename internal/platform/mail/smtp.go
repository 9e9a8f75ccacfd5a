package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"time"

	gomail "github.com/wneessen/go-mail"
)

const (
	dialTimeout = 20 * time.Second
	// sessionTimeout is for a whole letter. A server may check one at length before it answers, and giving up then
	// sends it twice, so this is as long as a worker's two-minute claim allows.
	sessionTimeout = 90 * time.Second
	// gracePeriod is how long a letter that is under way may go on once its caller has given up.
	gracePeriod = 5 * time.Second

	authenticationRequired = 530
)

// errURL never repeats the URL, which may hold a password.
var errURL = errors.New("it must be like smtp://user:password@host:587 or smtps://user:password@host:465, " +
	"with the password percent-encoded, and no option but tls=off on smtp://")

type server struct {
	host    string
	options []gomail.Option
	dial    gomail.DialContextFunc
}

func newServer(address string) (*server, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || len(parsed.Path) > 1 || parsed.Fragment != "" {
		return nil, errURL
	}
	dialer := &net.Dialer{Timeout: dialTimeout}
	s := &server{host: parsed.Hostname(), dial: dialer.DialContext}
	port, options := "587", []gomail.Option{gomail.WithTimeout(sessionTimeout), gomail.WithoutNoop()}
	mechanisms := []gomail.SMTPAuthType{gomail.SMTPAuthPlain, gomail.SMTPAuthLogin}
	onLoopback := s.host == "localhost" || net.ParseIP(s.host).IsLoopback()
	switch {
	case parsed.Scheme == "smtps" && parsed.RawQuery == "":
		port, options, s.dial = "465", append(options, gomail.WithSSL()), (&tls.Dialer{NetDialer: dialer}).DialContext
	case parsed.Scheme != "smtp" || parsed.RawQuery != "" && parsed.RawQuery != "tls=off":
		return nil, errURL
	case parsed.RawQuery == "tls=off" || onLoopback:
		mechanisms = []gomail.SMTPAuthType{gomail.SMTPAuthPlainNoEnc, gomail.SMTPAuthLoginNoEnc}
		options = append(options, gomail.WithTLSPolicy(gomail.NoTLS))
	default:
		options = append(options, gomail.WithTLSPolicy(gomail.TLSMandatory))
	}
	number, err := strconv.Atoi(cmp.Or(parsed.Port(), port))
	if err != nil {
		return nil, errURL
	}
	options = append(options, gomail.WithPort(number))
	if password, given := parsed.User.Password(); given {
		options = append(options, gomail.WithOpportunisticSMTPAuth(mechanisms...),
			gomail.WithUsername(parsed.User.Username()), gomail.WithPassword(password))
	}
	s.options = options
	_, err = gomail.NewClient(s.host, options...)
	return s, err
}

func (s *server) deliver(ctx context.Context, _ string, message *gomail.Msg) error {
	// The library heeds a context only while it dials, and leaves the socket open after a refused sign-in.
	session, hangUp := context.WithTimeout(context.WithoutCancel(ctx), sessionTimeout)
	defer hangUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(gracePeriod, hangUp) })()
	dial := gomail.WithDialContextFunc(func(ctx context.Context, network, address string) (net.Conn, error) {
		socket, err := s.dial(ctx, network, address)
		if err == nil {
			context.AfterFunc(session, func() { _ = socket.Close() })
		}
		return socket, err
	})
	client, err := gomail.NewClient(s.host, append(slices.Clip(s.options), dial)...)
	if err != nil {
		return err
	}
	connection, err := client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return fmt.Errorf("reaching the SMTP server: %w", err)
	}
	err = client.SendWithSMTPClient(connection, message)
	_ = connection.Quit() // the outcome is already known
	if message.IsDelivered() {
		return nil
	}
	// Until a recipient is named, the server would fail any message alike. So would one that wants a sign-in, which
	// many say only then.
	failure, ok := errors.AsType[*gomail.SendError](err)
	if !ok || failure.Reason == gomail.ErrConnCheck || failure.Reason == gomail.ErrSMTPMailFrom ||
		failure.ErrorCode() == authenticationRequired || ctx.Err() != nil {
		return err
	}
	return &Refusal{Cause: err, Permanent: failure.ErrorCode() >= 500}
}
