// Package mail hands finished messages to an SMTP server, or writes them as files.
package mail

import (
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"strings"
	"unicode"

	gomail "github.com/wneessen/go-mail"
)

// Message is an e-mail to one person.
type Message struct {
	// ID is made of letters, digits and hyphens. It stays the same across attempts, so that a mailbox can drop a repeat.
	ID                  string
	To                  string
	Subject, Text, HTML string
	Language            string
	// Unsubscribe is a URL that takes an RFC 8058 POST, or empty.
	Unsubscribe string
	// UserID and ActorID are whom it is to and about, or zero. A file is deleted when either account is.
	UserID, ActorID int64
}

// Refusal is a failure that has to do with one message. Any other error of Send is an outage.
type Refusal struct {
	Cause     error
	Permanent bool
}

func (r *Refusal) Error() string { return r.Cause.Error() }

func (r *Refusal) Unwrap() error { return r.Cause }

type transport interface {
	deliver(ctx context.Context, name string, message *gomail.Msg) error
}

// Sender sends messages, any number at once.
type Sender struct {
	from      *netmail.Address
	transport transport
	// folder is pruned even with an SMTP server, for what was written before there was one.
	folder files
}

// New sends through the server at smtpURL or, if that is empty, into a folder. It connects to nothing yet.
func New(smtpURL, folder, from string) (*Sender, error) {
	address, err := netmail.ParseAddress(from)
	if err != nil {
		return nil, fmt.Errorf("PHAROS_MAIL_FROM must be like Pharos <no-reply@example.org>: %w", err)
	}
	sender := &Sender{from: address, transport: files(folder), folder: files(folder)}
	if smtpURL != "" {
		if sender.transport, err = newServer(smtpURL); err != nil {
			return nil, fmt.Errorf("PHAROS_SMTP_URL: %w", err)
		}
	}
	return sender, nil
}

// Send returns nil once the message is in safe hands.
func (s *Sender) Send(ctx context.Context, m Message) error {
	message, err := s.compose(m)
	if err != nil {
		return &Refusal{Cause: err, Permanent: true}
	}
	return s.transport.deliver(ctx, m.fileName(), message)
}

func (s *Sender) compose(m Message) (*gomail.Msg, error) {
	if strings.ContainsFunc(m.To, unicode.IsControl) {
		return nil, errors.New("the address holds a control character")
	}
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if s.transport == transport(s.folder) { // so that a link can be copied out of the file as it stands
		message.SetEncoding(gomail.NoEncoding)
	}
	if err := message.To((&netmail.Address{Address: m.To}).String()); err != nil {
		return nil, err
	}
	message.FromMailAddress(s.from)
	message.SetMessageIDWithValue(m.ID + s.from.Address[strings.LastIndexByte(s.from.Address, '@'):])
	message.Subject(headerText(m.Subject))
	message.SetGenHeader(gomail.HeaderContentLang, m.Language)
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	if m.Unsubscribe != "" {
		// Preformatted, because mailboxes do not read this header if it is folded or encoded.
		message.SetGenHeaderPreformatted(gomail.HeaderListUnsubscribe, "<"+m.Unsubscribe+">")
		message.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	message.SetBodyString(gomail.TypeTextPlain, strings.ReplaceAll(m.Text, "\n", "\r\n"))
	message.AddAlternativeString(gomail.TypeTextHTML, strings.ReplaceAll(m.HTML, "\n", "\r\n"))
	return message, nil
}

// headerText makes one line, in which nothing passes for an RFC 2047 encoded word.
func headerText(s string) string {
	words := strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.ReplaceAll(strings.Join(words, " "), "=?", "= ?")
}
