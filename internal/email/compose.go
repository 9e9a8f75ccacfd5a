package email

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/mail"
	"github.com/pharos-server/pharos/internal/text"
)

// errMoot is for a letter that is no longer to be sent.
var errMoot = errors.New("the letter is moot")

// compose writes a letter out as its recipient may see it now.
func (m *Mailer) compose(ctx context.Context, row *ent.Letter) (mail.Message, error) {
	k := kind(row.Kind)
	if !k.isKnown() {
		return mail.Message{}, &mail.Refusal{Cause: fmt.Errorf("this version cannot write a letter of %v", k)}
	}
	if err := m.Log.Sync(ctx); err != nil {
		return mail.Message{}, err
	}
	people, err := loadRecipients(ctx, m.DB.Client, row.UserID, row.ActorID)
	if err != nil {
		return mail.Message{}, err
	}
	to := people[row.UserID]
	if !to.takes(k) {
		return mail.Message{}, errMoot
	}
	enclosed, err := m.open(ctx, row.EnclosureID)
	if err != nil {
		return mail.Message{}, err
	}
	address := *to.user.Email
	s := sheet{Kind: k.String(), Language: to.language(), UserName: to.user.UserName, Title: enclosed.Title, Text: enclosed.Text}
	switch {
	case k.isPersonal():
		err = m.describe(ctx, row, people[row.ActorID], &s)
	case k == digest:
		if s.Keywords, err = m.keywordsOf(ctx, enclosed.WeeksAgo); err == nil && len(s.Keywords) == 0 {
			err = errMoot
		}
		s.ThisWeek = enclosed.WeeksAgo == 0
	case k == reset && !strings.EqualFold(enclosed.Address, address):
		err = errMoot // whoever reads the old mailbox no longer speaks for the account
	case k == suspensionLifted && to.user.SuspendedReason != nil:
		err = errMoot
	case k.isWarning():
		address = enclosed.Address
	case k.isLink():
		address, s.Token = enclosed.Address, enclosed.Token
		s.Link = m.PublicURL + linkPaths[k] + "#token=" + url.QueryEscape(enclosed.Token)
	}
	if err != nil {
		return mail.Message{}, err
	}
	if k.isOptional() {
		s.Unsubscribe = m.unsubscribeURL(to, k)
	}
	message, err := s.render()
	// The signature keeps a mailbox from taking one installation's letter for another's, and from counting them.
	message.ID, message.To = fmt.Sprintf("%d-%x", row.CreateTime, m.sign("letter", row.ID)), address
	message.UserID, message.ActorID = row.UserID, row.ActorID
	return message, err
}

// describe adds who did what.
func (m *Mailer) describe(ctx context.Context, row *ent.Letter, actor recipient, s *sheet) error {
	viewer := &access.Viewer{ID: row.UserID}
	shuns, err := m.Door.ShunsOf(ctx, viewer)
	if err != nil {
		return err
	}
	if actor.user.ID == 0 || actor.user.SuspendedReason != nil || shuns.Silences(row.ActorID) {
		return errMoot
	}
	if s.Actor = actor.user.UserName; !kind(row.Kind).showsTweet() {
		return nil
	}
	tweets, err := m.Door.BySeq(ctx, viewer, []int64{row.TweetSeq})
	if err != nil {
		return err
	}
	if tweets[0] == nil {
		return errMoot
	}
	s.Title, s.Text = text.OrEmpty(tweets[0].Title), text.Excerpt(tweets[0].Content, excerptLength)
	if tweets[0].IsEditedByOther() {
		editor, err := m.Accounts.One(ctx, tweets[0].EditorID)
		if err != nil {
			return err
		}
		s.Editor = editor.DisplayName()
	}
	return nil
}
