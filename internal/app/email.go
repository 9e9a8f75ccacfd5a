package app

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"time"

	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/email"
	"github.com/pharos-server/pharos/internal/platform/broker"
	"github.com/pharos-server/pharos/internal/platform/mail"
)

// maxUnsubscribesAMinute is generous, because a mailbox provider sends all its users' from a few addresses.
const maxUnsubscribesAMinute = 600

// localURL begins the links in .eml files when there is no public URL.
const localURL = "http://127.0.0.1:8080"

// wireEmail needs a.Worker. Until a.Post is given its Keywords and Zone, there is no digest.
func (a *App) wireEmail(settings config.Store, secret []byte) (err error) {
	c := email.Config{
		DB: a.DB, Log: a.Log, Door: a.Door, Accounts: a.Accounts, Worker: a.Worker,
		Secret: secret, PublicURL: cmp.Or(settings.PublicURL, localURL), Zone: time.UTC,
		Keywords: func(context.Context, int, int) ([]email.Keyword, error) { return nil, nil },
	}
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
	a.Post, err = email.New(c)
	return err
}

func (s *Server) routeEmail(mux *http.ServeMux) {
	unsubscribe := s.limitByAddress("unsubscribe", maxUnsubscribesAMinute, s.app.Post)
	mux.Handle("GET "+email.UnsubscribePath, unsubscribe)
	mux.Handle("POST "+email.UnsubscribePath, unsubscribe)
}

func defaultSender(publicURL string) string {
	host := "localhost"
	if parsed, err := url.Parse(publicURL); err == nil && net.ParseIP(parsed.Hostname()) == nil {
		host = parsed.Hostname()
	}
	return "Pharos <no-reply@" + host + ">"
}

// Mail sends e-mail until ctx ends, and waits out any outage. Any number of nodes may do so at once.
func (a *App) Mail(ctx context.Context) {
	for {
		pause := 500 * time.Millisecond
		if err := a.Post.Deliver(ctx); err != nil && ctx.Err() == nil {
			slog.ErrorContext(ctx, "e-mail is held up", "error", err)
			pause = afterFailure
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}
