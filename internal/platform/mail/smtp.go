package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"time"

	gomail "github.com/wneessen/go-mail"
)

const smtpTimeout = 20 * time.Second

// errURL never repeats the URL, which may hold a password.
var errURL = errors.New("it must be like smtp://user:password@host:587 or smtps://user:password@host:465, " +
	"with the password percent-encoded, and no option but tls=off on smtp://")

type server struct{ client *gomail.Client }

func newServer(address string) (*server, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || len(parsed.Path) > 1 || parsed.Fragment != "" {
		return nil, errURL
	}
	host, port, auth := parsed.Hostname(), "587", gomail.SMTPAuthAutoDiscover
	options := []gomail.Option{gomail.WithTimeout(smtpTimeout), gomail.WithoutNoop()}
	onLoopback := host == "localhost" || net.ParseIP(host).IsLoopback()
	switch {
	case parsed.Scheme == "smtps" && parsed.RawQuery == "":
		port, options = "465", append(options, gomail.WithSSL())
	case parsed.Scheme != "smtp" || parsed.RawQuery != "" && parsed.RawQuery != "tls=off":
		return nil, errURL
	case parsed.RawQuery == "tls=off" || onLoopback:
		auth, options = gomail.SMTPAuthPlainNoEnc, append(options, gomail.WithTLSPolicy(gomail.NoTLS))
	default:
		options = append(options, gomail.WithTLSPolicy(gomail.TLSMandatory))
	}
	number, err := strconv.Atoi(cmp.Or(parsed.Port(), port))
	if err != nil {
		return nil, errURL
	}
	options = append(options, gomail.WithPort(number))
	if password, given := parsed.User.Password(); given {
		options = append(options,
			gomail.WithSMTPAuth(auth), gomail.WithUsername(parsed.User.Username()), gomail.WithPassword(password))
	}
	client, err := gomail.NewClient(host, options...)
	return &server{client: client}, err
}

func (s *server) deliver(ctx context.Context, _ string, message *gomail.Msg) error {
	connection, err := s.client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return fmt.Errorf("reaching the SMTP server: %w", err)
	}
	defer connection.Close()
	err = s.client.SendWithSMTPClient(connection, message)
	_ = connection.Quit() // the outcome is already known
	if message.IsDelivered() {
		return nil
	}
	// Until a recipient is named, the server would fail any message alike.
	failure, ok := errors.AsType[*gomail.SendError](err)
	if !ok || failure.Reason == gomail.ErrConnCheck || failure.Reason == gomail.ErrSMTPMailFrom {
		return err
	}
	return &Refusal{Cause: err, Permanent: failure.ErrorCode() >= 500}
}
