//go:build unix

package main

import (
	"context"
	"fmt"
	"syscall"
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/email"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/broker"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/testenv"
)

// office is a server whose users all have verified addresses, and a shell on the same stores.
type office struct {
	t    *testing.T
	node *apptest.Node
	sh   shell
	smtp testenv.MailServer
}

func newOffice(t *testing.T, amqpURL string, users int) office {
	smtp, site := testenv.Mailpit(t), apptest.NewSite(t)
	site.Store.PublicURL, site.Store.SMTPURL, site.Store.AMQPURL = "https://pharos.example.org", smtp.URL(), amqpURL
	node := site.Start(t)
	node.Users(users)
	node.App.DB.Client.User.Update().SetEmailVerified(true).ExecX(t.Context())
	return office{t: t, node: node, smtp: smtp, sh: newShell(t).on(site.Store).
		with("PHAROS_PUBLIC_URL="+site.Store.PublicURL, "PHAROS_SMTP_URL="+smtp.URL(), "PHAROS_AMQP_URL="+amqpURL)}
}

// announce writes to the first users, and publishes an event.
func (o office) announce(title string, users int) {
	o.t.Helper()
	letters := make([]event.Letter, users)
	for i := range letters {
		letters[i] = event.Letter{Kind: "ANNOUNCEMENT", UserID: int64(i + 1), Title: title}
	}
	require.NoError(o.t, o.node.App.Log.Write(o.t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		if err := o.node.App.Mailer.Queue(ctx, tx, letters); err != nil {
			return err
		}
		return o.node.App.Relay.Store(ctx, tx, []event.Published{{Type: title, Time: 7, ActorID: 1}})
	}))
}

func (o office) totals() email.Totals {
	totals, err := o.node.App.Mailer.Totals(o.t.Context())
	require.NoError(o.t, err)
	return totals
}

func (o office) await(what string, done func() bool) {
	o.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		require.True(o.t, time.Now().Before(deadline), "still waiting for %s, with %+v", what, o.totals())
	}
}

func (o office) awaitMore() {
	o.t.Helper()
	before := len(o.smtp.Messages())
	o.await("another e-mail", func() bool { return len(o.smtp.Messages()) > before })
}

func (o office) awaitEmptyOutbox() {
	o.t.Helper()
	o.await("an empty outbox", func() bool { return o.totals() == email.Totals{} })
}

// refuseThenRetry has one letter put off, then refused for good, and then retried by the operator.
func (o office) refuseThenRetry(whileFailed func()) {
	before := len(o.smtp.Messages())
	o.smtp.RefuseRecipients(451)
	o.announce("later", 1)
	o.await("a refusal", func() bool {
		troubles, err := o.node.App.Mailer.Troubles(o.t.Context(), 1)
		require.NoError(o.t, err)
		return len(troubles) == 1
	})
	o.smtp.RefuseRecipients(550)
	o.await("a failure", func() bool { return o.totals().Failed == 1 })
	assert.Regexp(o.t, `0 waiting, 0 with RabbitMQ, 1 failed\n.*\n\d+ +failed +ANNOUNCEMENT +1 +\S+ +[23] .*550`,
		o.sh.run("mail", "list"))
	whileFailed()

	o.smtp.RefuseRecipients(0)
	assert.Contains(o.t, o.sh.fail("mail", "retry"), "--all")
	assert.Contains(o.t, o.sh.fail("mail", "discard", "99999"), "no failed letter")
	assert.Equal(o.t, "1 to be tried again\n", o.sh.run("mail", "retry", "--all"))
	o.awaitEmptyOutbox()
	assert.Len(o.t, o.smtp.Messages(), before+1)
}

func channelTo(t *testing.T, url string) *amqp.Channel {
	connection, err := amqp.Dial(url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	channel, err := connection.Channel()
	require.NoError(t, err)
	return channel
}

func (o office) take(channel *amqp.Channel, queue string) (delivery amqp.Delivery) {
	o.t.Helper()
	o.await("a message in "+queue, func() (found bool) {
		var err error
		delivery, found, err = channel.Get(queue, true)
		require.NoError(o.t, err)
		return found
	})
	return delivery
}

func TestEveryEmailArrivesThoughTheMailerTheBrokerAndTheSMTPServerAreKilled(t *testing.T) {
	t.Parallel()
	const users = 60
	rabbit := testenv.RabbitMQ(t)
	o := newOffice(t, rabbit.URL(), users)
	o.announce("first", users)
	o.await("the broker to take them", func() bool { return o.totals().Queued == users })

	channel := channelTo(t, rabbit.URL())
	_, err := channel.QueueDeclare("operator", true, false, false, false, nil)
	require.NoError(t, err)
	require.NoError(t, channel.QueueBind("operator", "broker-down", broker.EventExchange, false, nil))

	mailer := o.sh.start("mailer")
	o.awaitMore()
	mailer.stop(syscall.SIGKILL)
	o.announce("mailer-down", users)
	o.await("the broker to take them", func() bool { return o.totals().Waiting == 0 })

	mailer = o.sh.start("mailer")
	o.awaitMore()
	rabbit.Kill()
	t.Logf("when the broker was killed: %+v", o.totals())
	o.announce("broker-down", users)
	mailer.await("RabbitMQ|AMQP|channel")
	rabbit.Start()

	o.awaitMore()
	o.smtp.Kill()
	t.Logf("when the SMTP server was killed: %+v", o.totals())
	o.announce("smtp-down", users)
	mailer.await("SMTP")
	o.smtp.Start()
	o.awaitEmptyOutbox()

	arrived, messageIDs := map[string]bool{}, map[string]bool{}
	for _, message := range o.smtp.Messages() {
		arrived[message.Get("Subject").String()+" "+message.Get("To.0.Address").String()] = true
		messageIDs[message.Get("MessageID").String()] = true
	}
	for _, title := range []string{"first", "mailer-down", "broker-down", "smtp-down"} {
		for id := 1; id <= users; id++ {
			assert.True(t, arrived[fmt.Sprintf("%s user%d@example.org", title, id)], "%s to user %d", title, id)
		}
	}
	assert.Len(t, messageIDs, 4*users, "a repeat has the same Message-ID")
	t.Logf("%d repeats", len(o.smtp.Messages())-4*users)

	channel = channelTo(t, rabbit.URL())
	published := o.take(channel, "operator")
	assert.JSONEq(t, `{"id":"`+published.MessageId+`","type":"broker-down","time":7,"actorId":1}`, string(published.Body))

	o.refuseThenRetry(func() {
		assert.Equal(t, gjson.Number, gjson.ParseBytes(o.take(channel, broker.DeadQueue).Body).Type, "only an id")
	})

	// What the broker loses is handed to it again, once it is overdue.
	_, code := mailer.stop(syscall.SIGTERM)
	assert.Zero(t, code)
	before := len(o.smtp.Messages())
	o.announce("lost", 1)
	o.await("the broker to take it", func() bool { return o.totals().Queued == 1 })
	_, err = channel.QueueDelete(broker.TaskQueue, false, false, false)
	require.NoError(t, err)
	o.node.App.DB.Client.Letter.Update().SetDueTime(1).ExecX(t.Context())
	o.sh.start("mailer")
	o.awaitEmptyOutbox()
	assert.Len(t, o.smtp.Messages(), before+1)
}

func TestWithNoBrokerTheWorkerWaitsOutTheSMTPServer(t *testing.T) {
	t.Parallel()
	const users = 20
	o := newOffice(t, "", users)
	o.smtp.Kill()
	o.announce("smtp-down", users)
	require.ErrorContains(t, o.node.App.Mailer.Dispatch(t.Context()), "SMTP")
	assert.Equal(t, "20 waiting, 0 with RabbitMQ, 0 failed\n", o.sh.run("mail", "list"))
	o.smtp.Start()
	o.awaitEmptyOutbox()
	assert.Len(t, o.smtp.Messages(), users)
	o.refuseThenRetry(func() {})
}

func TestDiscardDeletesOnlyFailedLetters(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "", 3)
	o.smtp.RefuseRecipients(550)
	o.announce("refused", 3)
	o.await("three failures", func() bool { return o.totals().Failed == 3 })
	db := o.node.App.DB.Client
	first := fmt.Sprint(db.Letter.Query().FirstIDX(t.Context()))
	o.smtp.Kill()
	o.announce("waiting", 1)

	assert.Contains(t, o.sh.fail("mail", "discard"), "--all")
	assert.Contains(t, o.sh.fail("mail", "discard", "--all", first), "--all")
	assert.Equal(t, "1 discarded\n", o.sh.run("mail", "discard", first))
	assert.Contains(t, o.sh.fail("mail", "discard", first), "no failed letter")
	assert.Equal(t, 2, db.Enclosure.Query().CountX(t.Context()), "the others still need their text")
	assert.Equal(t, "2 discarded\n", o.sh.run("mail", "discard", "--all"))
	assert.Equal(t, email.Totals{Waiting: 1}, o.totals())
	assert.Equal(t, 1, db.Enclosure.Query().CountX(t.Context()))
}

func TestMailSettingsAreCheckedWithoutShowingPasswords(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	assert.Contains(t, sh.with("PHAROS_SMTP_URL=smtp://127.0.0.1:1").fail("worker"), "PHAROS_PUBLIC_URL")
	for name, value := range map[string]string{
		"PHAROS_SMTP_URL": "smtp://me:hunter2%@127.0.0.1:1", "PHAROS_AMQP_URL": "amqp://me:hunter2%@127.0.0.1:1",
		"PHAROS_MAIL_FROM": "nobody",
	} {
		complaint := sh.with("PHAROS_PUBLIC_URL=https://pharos.example.org", name+"="+value).fail("worker")
		assert.Contains(t, complaint, name)
		assert.NotContains(t, complaint, "hunter2")
	}
}
