package email

import (
	"cmp"
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Language is a value of the enum EmailLanguage.
type Language string

// The languages of letters.
const (
	English            Language = "EN"
	TraditionalChinese Language = "ZH_HANT"
)

// Tag is the language's name in BCP 47.
func (l Language) Tag() string {
	if l == TraditionalChinese {
		return "zh-Hant"
	}
	return "en"
}

// Preferences say which letters a person wants, and in which language.
type Preferences struct {
	Language                                           Language
	Followed, Bowl, NewFootprint, Announcement, Digest bool
}

// Change leaves alone whatever is nil.
type Change struct {
	Language                                           *Language
	Followed, Bowl, NewFootprint, Announcement, Digest *bool
}

func (r recipient) language() Language { return cmp.Or(Language(r.preference.Language), English) }

func (r recipient) preferences() *Preferences {
	wants := func(k kind) bool { return r.preference.Declined&k.bit() == 0 }
	return &Preferences{
		Language: r.language(), Followed: wants(followed), Bowl: wants(bowl), NewFootprint: wants(newFootprint),
		Announcement: wants(announcement), Digest: wants(digest),
	}
}

// Preferences gives the viewer's own.
func (m *Mailer) Preferences(ctx context.Context, viewer *access.Viewer) (*Preferences, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	r, err := loadRecipient(ctx, m.DB.Client, viewer.ID)
	return r.preferences(), err
}

// UpdatePreferences changes the viewer's own.
func (m *Mailer) UpdatePreferences(ctx context.Context, viewer *access.Viewer, change Change) (*Preferences, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	return m.choose(ctx, viewer.ID, change.Language, map[kind]*bool{
		followed: change.Followed, bowl: change.Bowl, newFootprint: change.NewFootprint,
		announcement: change.Announcement, digest: change.Digest,
	})
}

func (m *Mailer) choose(ctx context.Context, userID int64, language *Language, wanted map[kind]*bool) (*Preferences, error) {
	return changelog.WriteFor(ctx, m.Log, func(ctx context.Context, tx *changelog.Tx) (*Preferences, error) {
		r, err := loadRecipient(ctx, tx.Client, userID)
		if err != nil {
			return nil, err
		}
		if language != nil {
			r.preference.Language = string(*language)
		}
		for k, on := range wanted {
			if on != nil && *on {
				r.preference.Declined &^= k.bit()
			} else if on != nil {
				r.preference.Declined |= k.bit()
			}
		}
		tx.ReplaceValues("mail_preferences (id, language, declined)", userID, string(r.language()), r.preference.Declined)
		return r.preferences(), nil
	})
}

func loadRecipient(ctx context.Context, db *ent.Client, id int64) (recipient, error) {
	found, err := loadRecipients(ctx, db, id)
	return found[id], err
}
