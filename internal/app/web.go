package app

import (
	"cmp"
	"context"
	"net/http"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/email"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/text"
	"github.com/pharos-server/pharos/internal/webapp"
)

const (
	// maxWebRequestsAMinute lets a school behind one address load the app, which takes some twenty files, all at once.
	maxWebRequestsAMinute = 6000
	previewLength         = 200
)

// routeWeb serves the web app. Without it, e-mailed links lead to plain pages, and / to the playground.
func (s *Server) routeWeb(mux *http.ServeMux) error {
	if !s.HasWebApp() {
		mux.Handle("GET /{$}", http.RedirectHandler("playground", http.StatusFound))
		mux.HandleFunc("GET /verify-email", email.VerificationPage)
		mux.HandleFunc("GET /reset-password", email.ResetPage)
		return nil
	}
	web, err := webapp.New(webapp.Built(), s.app.Mailer.PublicURL, s.app.previewOfCard)
	mux.Handle("/", s.limitByAddress("page", maxWebRequestsAMinute, withDeadline(web)))
	return err
}

// HasWebApp reports whether the app is in the binary, and wanted.
func (s *Server) HasWebApp() bool { return s.settings.Web && webapp.Built() != nil }

func (a *App) previewOfCard(ctx context.Context, slug string) (*webapp.Preview, error) {
	if err := a.Log.Sync(ctx); err != nil {
		return nil, err
	}
	card, err := a.Cards.BySlug(ctx, slug)
	if card == nil {
		return nil, err
	}
	anyone := &access.Viewer{}
	user, noUser := a.Accounts.One(ctx, card.ID)
	about, _, noAbout := a.Accounts.About(ctx, anyone, card.ID)
	featured, noFeatured := a.Cards.Featured(ctx, anyone, card)
	avatar, noAvatar := a.Images.Avatar(ctx, card.ID)
	if err := cmp.Or(noUser, noAbout, noFeatured, noAvatar); err != nil {
		return nil, err
	}
	preview := &webapp.Preview{Title: user.DisplayName(), Description: text.OrEmpty(about.Introduction)}
	if about.LifeRole != nil {
		preview.Title += " · " + *about.LifeRole
	}
	if featured != nil && preview.Description == "" {
		preview.Description = cmp.Or(text.OrEmpty(featured.Title), featured.Content)
		if featured.IsEditedByOther() {
			editor, err := a.Accounts.One(ctx, featured.EditorID)
			if err != nil {
				return nil, err
			}
			preview.Description = "Edited by " + editor.DisplayName() + ": " + preview.Description
		}
	}
	if preview.Description = text.Excerpt(preview.Description, previewLength); avatar != nil {
		preview.ImageURL = a.Images.URL(anyone, avatar, media.Full)
	}
	return preview, nil
}
