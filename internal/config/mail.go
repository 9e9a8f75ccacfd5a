package config

import "errors"

// Mail says how e-mail and events leave.
type Mail struct {
	SMTPURL  string `env:"PHAROS_SMTP_URL" name:"smtp-url" help:"An SMTP server, as smtp://user:password@host:587 or smtps://…. Default: .eml files in the data directory."`
	MailFrom string `env:"PHAROS_MAIL_FROM" help:"The sender of e-mail, as Name <address>. Default: no-reply at the public URL's host."`
	AMQPURL  string `env:"PHAROS_AMQP_URL" name:"amqp-url" help:"RabbitMQ 4 or later, as amqp://user:password@host:5672. E-mail then needs 'pharos mailer'. Default: the worker sends it."`
}

func (m Mail) validate(publicURL string) error {
	if m.SMTPURL != "" && publicURL == "" {
		return errors.New("PHAROS_SMTP_URL needs PHAROS_PUBLIC_URL, with which the links in e-mail begin")
	}
	return nil
}
