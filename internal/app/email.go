package app

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"path/filepath"
	"time"

	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/email"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/broker"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/mail"
	"github.com/pharos-server/pharos/internal/relay"
)

// localURL begins the links in .eml files when there is no public URL, and this process does not serve.
const localURL = "http://127.0.0.1:8080"

// wireEmail builds the two features that may use the broker.
func (a *App) wireEmail(settings config.Store, secret []byte, zone *time.Location) (err error) {
	c := email.Config{
		DB: a.DB, Log: a.Log, Door: a.Door, Accounts: a.Accounts, Worker: a.Worker,
		Secret: secret, PublicURL: cmp.Or(settings.PublicURL, localURL), Zone: zone, Keywords: a.digestKeywords,
	}
	a.hasPublicURL = settings.PublicURL != ""
	from := cmp.Or(settings.MailFrom, defaultSender(c.PublicURL))
	if c.Sender, err = mail.New(settings.SMTPURL, filepath.Join(settings.DataDir, "mail"), from); err != nil {
		return err
	}
	if settings.AMQPURL != "" {
		if c.Broker, err = broker.New(settings.AMQPURL); err != nil {
			return err
		}
		a.closers = append(a.closers, c.Broker.Close)
	}
	a.Relay = &relay.Relay{DB: a.DB, Log: a.Log, Broker: c.Broker}
	a.Mailer, err = email.New(c)
	return err
}

// linkTo has the links in .eml files lead to where this node listens, unless there is a public URL.
func (a *App) linkTo(listener net.Addr) {
	if a.hasPublicURL {
		return
	}
	address := *listener.(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	a.Mailer.PublicURL = "http://" + address.String()
}

// tell sends a notice by the ways that reach its user. One who is suspended reads no notifications, and nor does one
// whose account has been stolen.
func (a *App) tell(ctx context.Context, tx *changelog.Tx, notice account.Notice) error {
	letters := []event.Letter{{Kind: notice.Kind, UserID: notice.UserID, Text: notice.Text, Address: notice.Address}}
	switch notice.Kind {
	case account.AddressChanged, account.PasswordChanged:
		return a.Mailer.Queue(ctx, tx, letters)
	case account.Suspended, account.SuspensionLifted:
		if err := a.Mailer.Queue(ctx, tx, letters); err != nil {
			return err
		}
	}
	return a.Notifications.Tell(ctx, tx, notice)
}

func (a *App) digestKeywords(ctx context.Context, weeksAgo, limit int) ([]email.Keyword, error) {
	top, err := a.Trends.Top(ctx, weeksAgo, limit)
	keywords := make([]email.Keyword, len(top))
	for i, k := range top {
		keywords[i] = email.Keyword{Word: k.Word, Count: k.Count}
	}
	return keywords, err
}

func defaultSender(publicURL string) string {
	host := "localhost"
	if parsed, err := url.Parse(publicURL); err == nil && net.ParseIP(parsed.Hostname()) == nil {
		host = parsed.Hostname()
	}
	return "Pharos <no-reply@" + host + ">"
}
