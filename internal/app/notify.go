package app

import (
	"github.com/pharos-server/pharos/internal/notify"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// wireNotifications comes after the stores whose events it listens to.
func (a *App) wireNotifications(caches *cache.Cache, cursors *paging.Cursors, secret []byte) {
	a.Notifications = notify.New(notify.Config{
		DB: a.DB, Log: a.Log, Cache: caches, Door: a.Door, Accounts: a.Accounts, Groups: a.Groups, Cursors: cursors, Secret: secret,
	})
	events := a.Notifications.Events
	a.Tweets.Events, a.Follows.Events, a.Engagements.Events, a.Groups.Events = events, events, events, events
	a.Tweets.Observers = append(a.Tweets.Observers, a.Notifications.Observe)
}
