package transfer

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/answer"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/storybook"
	"github.com/pharos-server/pharos/internal/text"
	"github.com/pharos-server/pharos/internal/tweet"
)

type footprintLine struct {
	tweetLine
	OccurAt     timestamp `json:"occurAt"`
	Kind        enumValue `json:"kind"`
	IsMilestone flag      `json:"isMilestone"`
	IsDraft     flag      `json:"isDraft"`
	CoverID     tweetID   `json:"coverImageId"`
}

func (l *footprintLine) entry() (any, error) {
	if l.ParentTweetID != (tweetID{}) {
		return nil, errors.New("a footprint is not a reply, so it has no parentTweetId")
	}
	if l.OccurAt.mayBeDate {
		return nil, errors.New("occurAt looks like a year or a day, but a number counts seconds; write 2010-03 or 2010-03-04")
	}
	if l.CoverID != (tweetID{}) {
		l.coverID = new(uuid.UUID(l.CoverID))
	}
	entry, err := l.entryAs(&access.Footprint{
		OccurAt: l.OccurAt.seconds, Kind: cmp.Or(access.FootprintKind(l.Kind), tweet.DefaultKind), IsMilestone: l.IsMilestone.value,
	}, l.IsDraft.value)
	return entry, cmp.Or(err, required("occurAt", l.OccurAt.given))
}

type bowlLine struct {
	tweetLine
	IsAccepted flag `json:"isAccepted"`
}

func (l *bowlLine) entry() (any, error) {
	entry, err := l.entryAs(nil, false)
	entry.isBowl, entry.isAccepted = true, l.IsAccepted.value
	if l.IsDetached.value || l.IsRemoved.value {
		err = errors.New("a bowl that is detached or removed is no longer one; give it the type tweet")
	}
	return entry, cmp.Or(err, required("parentTweetId", l.ParentTweetID != tweetID{}))
}

type answerLine struct {
	typed
	UserID   numberID  `json:"userId"`
	Question enumValue `json:"question"`
	Text     *string   `json:"text"`
}

type answerEntry struct {
	userID int64
	storybook.Answer
}

func (l *answerLine) entry() (any, error) {
	clean, err := storybook.Answer{Question: storybook.QuestionKey(l.Question), Text: l.Text}.Clean()
	return answerEntry{int64(l.UserID), clean}, cmp.Or(required("userId", l.UserID != 0), err, required("text", clean.Text != nil))
}

func (im *loader) loadAnswers(ctx context.Context, tx *changelog.Tx, entries []answerEntry) (added int, err error) {
	users := each(entries, func(e answerEntry) int64 { return e.userID })
	if err := im.Accounts.Require(ctx, tx, "userId", idset.Of(users)); err != nil {
		return 0, err
	}
	for _, entry := range entries {
		store := func() error { return im.Questionnaires.Store(ctx, tx, entry.userID, entry.Answer) }
		stored, err := tx.Answer.Query().Where(answer.UserID(entry.userID), answer.Question(string(entry.Question))).Only(ctx)
		if ent.IsNotFound(err) {
			added, err = added+1, store()
		} else if err == nil {
			d := differenceIn("the answer of user %d to %s", entry.userID, entry.Question)
			d.compare("text", stored.Text, entry.Text)
			err = im.settle(d, store)
		}
		if err != nil {
			return 0, err
		}
	}
	return added, nil
}

type cardLine struct {
	typed
	UserID   numberID `json:"userId"`
	Slug     string   `json:"slug"`
	IsOn     flag     `json:"isOn"`
	PinnedID tweetID  `json:"pinnedFootprintId"`
}

func (l *cardLine) entry() (any, error) { return *l, required("userId", l.UserID != 0) }

// apply changes what the line gives, and leaves the rest.
func (l cardLine) apply(card *storybook.Card) {
	if card.IsOn = l.IsOn.or(card.IsOn); text.Key(l.Slug) != "" {
		card.Slug = text.Key(l.Slug)
	}
	if l.PinnedID != (tweetID{}) {
		card.PinnedID = new(uuid.UUID(l.PinnedID))
	}
}

func (im *loader) loadCards(ctx context.Context, tx *changelog.Tx, cards []cardLine) (added int, err error) {
	users := each(cards, func(c cardLine) int64 { return int64(c.UserID) })
	if err := im.Accounts.Require(ctx, tx, "userId", idset.Of(users)); err != nil {
		return 0, err
	}
	for i, line := range cards {
		store := func() error {
			_, err := im.Cards.Store(ctx, tx, users[i], line.apply)
			return err
		}
		stored, err := tx.Card.Get(ctx, users[i])
		if ent.IsNotFound(err) {
			added, err = added+1, store()
		} else if err == nil {
			d := differenceIn("the card of user %d", users[i])
			given := storybook.Card{Slug: stored.Slug, IsOn: stored.IsOn, PinnedID: stored.PinnedID}
			line.apply(&given)
			d.compare("slug", stored.Slug, given.Slug)
			d.compare("isOn", stored.IsOn, given.IsOn)
			d.compare("pinnedFootprintId", stored.PinnedID, given.PinnedID)
			err = im.settle(d, store)
		}
		if err != nil {
			return 0, err
		}
	}
	return added, nil
}
