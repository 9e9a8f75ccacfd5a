package app

import (
	"github.com/pharos-server/pharos/internal/erasure"
	"github.com/pharos-server/pharos/internal/moderation"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// wireSafety needs the worker, and every store that holds a person's data.
func (a *App) wireSafety(cursors *paging.Cursors) {
	a.Accounts.Cursors = cursors
	a.Moderation = &moderation.Moderation{
		DB: a.DB, Log: a.Log, Door: a.Door, Accounts: a.Accounts, Tweets: a.Tweets, Images: a.Images, Cursors: cursors,
	}
	// Blocks go after the tweets that they hide.
	a.Eraser = &erasure.Eraser{Log: a.Log, Accounts: a.Accounts, Steps: []erasure.Step{
		a.Cards.Erase, a.Tweets.Erase, a.Groups.Erase, a.Images.Erase, a.Questionnaires.Erase, a.Matcher.Erase,
		a.Follows.Erase, a.Follows.EraseShuns, a.Engagements.Erase, a.Bowls.Erase, a.Moderation.Erase,
		a.Search.Erase, a.Notifications.Erase, a.Post.Erase,
	}}
	a.Eraser.HandleJobs(a.Worker)
}
