package app

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"
	_ "time/tzdata" // the container image has no zone files

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/erasure"
	"github.com/pharos-server/pharos/internal/feed"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/match"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/moderation"
	"github.com/pharos-server/pharos/internal/notify"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/embedding"
	"github.com/pharos-server/pharos/internal/platform/outbox"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/platform/vector"
	"github.com/pharos-server/pharos/internal/search"
	"github.com/pharos-server/pharos/internal/social"
	"github.com/pharos-server/pharos/internal/storybook"
	"github.com/pharos-server/pharos/internal/thread"
	"github.com/pharos-server/pharos/internal/timeline"
	"github.com/pharos-server/pharos/internal/transfer"
	"github.com/pharos-server/pharos/internal/trend"
	"github.com/pharos-server/pharos/internal/tweet"
)

// wire builds the features, each from those below it.
func (a *App) wire(ctx context.Context, settings config.Store) (err error) {
	secret := settings.JWTSecret
	if secret == "" {
		if secret, err = account.StoredSecret(ctx, a.DB, a.Log); err != nil {
			return err
		}
	}
	cursors, err := paging.NewCursors([]byte(secret))
	if err != nil {
		return err
	}
	caches := cache.New(a.DB, a.Log, a.redis, settings.CacheMB<<20)
	a.caches = caches
	a.Door = access.NewDoor(caches)
	a.Accounts = account.New(a.DB, a.Log, caches, cursors, []byte(secret), settings.PasswordCost)
	a.Groups = group.New(a.DB, a.Log, caches, a.Door, a.Accounts, cursors)
	a.Timeline = timeline.New(a.Log, caches, a.Door, cursors)
	a.Follows = social.NewFollows(a.DB, a.Log, caches, a.Door, a.Accounts, cursors)
	a.Engagements = social.NewEngagements(a.DB, a.Log, caches, a.Door)
	a.Images, err = media.New(media.Config{
		DB: a.DB, Log: a.Log, Cache: caches, Door: a.Door, Accounts: a.Accounts, Blobs: a.Blobs,
		Secret: []byte(secret), PublicURL: settings.PublicURL,
	})
	if err != nil {
		return err
	}
	a.Tweets = &tweet.Tweets{
		DB: a.DB, Log: a.Log, Door: a.Door, Timeline: a.Timeline, Accounts: a.Accounts, Groups: a.Groups,
		Engagements: a.Engagements, Images: a.Images, Cursors: cursors,
	}
	a.Threads = &thread.Threads{DB: a.DB, Door: a.Door, Cursors: cursors}
	a.Rankings = feed.NewRankings(a.Log, caches, a.Engagements, settings.Weights)
	a.Feeds = &feed.Feeds{
		Log: a.Log, Door: a.Door, Timeline: a.Timeline, Follows: a.Follows, Engagements: a.Engagements,
		Accounts: a.Accounts, Rankings: a.Rankings, Cursors: cursors,
	}
	a.Storybooks = storybook.New(caches, a.Door, cursors)
	a.Bowls = storybook.NewBowls(caches, a.Tweets)
	a.Cards = &storybook.Cards{DB: a.DB, Log: a.Log, Door: a.Door, Storybooks: a.Storybooks}
	if a.Matcher, err = a.newMatcher(settings); err != nil {
		return err
	}
	a.Questionnaires = &storybook.Questionnaires{DB: a.DB, Log: a.Log, Changed: a.Matcher.MarkStale}
	a.Notifications = notify.New(notify.Config{
		DB: a.DB, Log: a.Log, Cache: caches, Door: a.Door, Accounts: a.Accounts, Groups: a.Groups, Cursors: cursors,
		Secret: []byte(secret),
	})
	zone, err := time.LoadLocation(settings.TimeZone)
	if err != nil {
		return fmt.Errorf("PHAROS_TIME_ZONE must be a name such as Asia/Taipei: %w", err)
	}
	a.Search = &search.Search{DB: a.DB, Log: a.Log, Door: a.Door, Timeline: a.Timeline, Accounts: a.Accounts, Cursors: cursors}
	a.Trends = trend.New(a.DB, a.Log, a.Door, zone)
	a.Moderation = &moderation.Moderation{
		DB: a.DB, Log: a.Log, Door: a.Door, Accounts: a.Accounts, Tweets: a.Tweets, Images: a.Images, Cursors: cursors,
	}
	a.Eraser = &erasure.Eraser{Log: a.Log, Accounts: a.Accounts}
	a.Importer = &transfer.Importer{
		Log: a.Log, Door: a.Door, Accounts: a.Accounts, Groups: a.Groups, Tweets: a.Tweets,
		Follows: a.Follows, Engagements: a.Engagements, Bowls: a.Bowls, Cards: a.Cards, Questionnaires: a.Questionnaires,
		Images: a.Images,
	}
	a.Exporter = &transfer.Exporter{DB: a.DB, Door: a.Door, Images: a.Images}
	a.Worker = outbox.NewWorker(a.DB, a.Log)
	if err := a.wireEmail(settings, []byte(secret), zone); err != nil {
		return err
	}
	a.hook()
	return nil
}

// hook gives the lower features their ways into the higher, which they cannot import.
func (a *App) hook() {
	a.Tweets.Observers = []tweet.Observer{
		a.Storybooks.Observe, a.Bowls.Observe, a.Matcher.Observe, a.Notifications.Observe, a.Search.Observe, a.Trends.Observe,
	}
	events := a.Notifications.Events
	a.Tweets.Events, a.Follows.Events, a.Engagements.Events, a.Groups.Events = events, events, events, events
	a.Accounts.AboutChanged, a.Accounts.ProfileChanged = a.Matcher.MarkStale, a.Search.IndexUsers
	a.Accounts.SendLink, a.Accounts.Tell = a.Mailer.QueueLink, a.tell
	a.Accounts.SuspensionChanged = a.Trends.RecountAuthor
	a.Follows.BlockChanged, a.Images.AuthorizeAlt = a.Tweets.BlockChanged, a.Tweets.AuthorizeAlt
	a.Notifications.Mail = a.Mailer.Queue
	if a.Relay.IsOn() {
		a.Notifications.Publish = a.Relay.Store
	}
	// Blocks go after the tweets that they hide.
	a.Eraser.Steps = []erasure.Step{
		a.Cards.Erase, a.Tweets.Erase, a.Tweets.EraseControls, a.Groups.Erase, a.Images.Erase, a.Questionnaires.Erase, a.Matcher.Erase,
		a.Follows.Erase, a.Follows.EraseShuns, a.Engagements.Erase, a.Bowls.Erase, a.Moderation.Erase,
		a.Search.Erase, a.Notifications.Erase, a.Mailer.Erase,
	}
	a.Timeline.HandleJobs(a.Worker)
	a.Tweets.HandleJobs(a.Worker)
	a.Engagements.HandleJobs(a.Worker)
	a.Eraser.HandleJobs(a.Worker)
	a.Moderation.HandleJobs(a.Worker)
	a.Trends.HandleJobs(a.Worker)
}

func (a *App) newMatcher(settings config.Store) (*match.Matcher, error) {
	models, err := embedding.NewSource(embedding.Settings{
		URL: settings.EmbeddingURL, Model: settings.EmbeddingModel, Key: settings.EmbeddingKey,
		Folder: settings.ModelDir, Downloads: cmp.Or(settings.ModelDownloads, filepath.Join(settings.DataDir, "models")),
	})
	if err != nil {
		return nil, err
	}
	indexes, err := vector.Open(settings.QdrantURL)
	if err != nil {
		return nil, err
	}
	indexes.Trace()
	a.closers = append(a.closers, models.Close, indexes.Close)
	return match.New(match.Config{
		DB: a.DB, Log: a.Log, Door: a.Door, Accounts: a.Accounts, Models: models, Indexes: indexes, Weights: settings.MatchWeights,
	}), nil
}
