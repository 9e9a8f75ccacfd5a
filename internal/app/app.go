// Package app wires the parts together, and runs them as a server.
package app

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/erasure"
	"github.com/pharos-server/pharos/internal/email"
	"github.com/pharos-server/pharos/internal/feed"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/match"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/moderation"
	"github.com/pharos-server/pharos/internal/notify"
	"github.com/pharos-server/pharos/internal/platform/blob"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/embedding"
	"github.com/pharos-server/pharos/internal/platform/outbox"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/platform/redisconn"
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

// App is one node of an installation.
type App struct {
	DB             *database.DB
	Log            *changelog.Log
	Blobs          blob.Store
	Worker         *outbox.Worker
	Door           *access.Door
	Accounts       *account.Accounts
	Groups         *group.Groups
	Timeline       *timeline.Timeline
	Tweets         *tweet.Tweets
	Follows        *social.Follows
	Engagements    *social.Engagements
	Rankings       *feed.Rankings
	Feeds          *feed.Feeds
	Threads        *thread.Threads
	Images         *media.Images
	Storybooks     *storybook.Storybooks
	Bowls          *storybook.Bowls
	Cards          *storybook.Cards
	Questionnaires *storybook.Questionnaires
	Matcher        *match.Matcher
	Moderation     *moderation.Moderation
	Eraser         *erasure.Eraser
	Notifications  *notify.Notifications
	Search         *search.Search
	Trends         *trend.Trends
	Importer       *transfer.Importer
	Post           *email.Post

	// redis is nil when there is none.
	redis   redis.UniversalClient
	closers []func() error
}

// Open connects to the stores and migrates the database. It does not wait for Redis.
func Open(ctx context.Context, settings config.Store) (*App, error) {
	a := &App{}
	if err := a.connect(ctx, settings); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	if err := a.wire(ctx, settings); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) connect(ctx context.Context, settings config.Store) (err error) {
	if settings.RedisURL != "" {
		if a.redis, err = redisconn.Open(settings.RedisURL); err != nil {
			return err
		}
		a.closers = append(a.closers, a.redis.Close)
	}
	if a.Blobs, err = blob.New(settings.S3URL, settings.DataDir); err != nil {
		return err
	}
	if a.DB, err = database.Open(ctx, settings.MySQLDSN, settings.DataDir); err != nil {
		return err
	}
	a.closers = append(a.closers, a.DB.Close)
	if a.Log, err = changelog.Open(ctx, a.DB); err != nil {
		return err
	}
	a.closers = append(a.closers, a.Log.Close)
	return nil
}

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
	a.Door = access.NewDoor(caches)
	a.Accounts = account.New(a.DB, a.Log, caches, []byte(secret), settings.PasswordCost)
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
		Rankings: a.Rankings, Cursors: cursors,
	}
	a.Storybooks = storybook.New(caches, a.Door, cursors)
	a.Bowls = storybook.NewBowls(caches, a.Tweets)
	a.Cards = &storybook.Cards{DB: a.DB, Log: a.Log, Door: a.Door, Storybooks: a.Storybooks}
	if a.Matcher, err = a.newMatcher(settings); err != nil {
		return err
	}
	a.Questionnaires = &storybook.Questionnaires{DB: a.DB, Log: a.Log, Changed: a.Matcher.MarkStale}
	a.Accounts.AboutChanged = a.Matcher.MarkStale
	a.Tweets.Observers = []tweet.Observer{a.Storybooks.Observe, a.Bowls.Observe, a.Matcher.Observe}
	a.wireNotifications(caches, cursors, []byte(secret))
	if err := a.wireSearch(settings, cursors); err != nil {
		return err
	}
	a.Importer = &transfer.Importer{
		Log: a.Log, Door: a.Door, Accounts: a.Accounts, Groups: a.Groups, Tweets: a.Tweets,
		Follows: a.Follows, Engagements: a.Engagements, Bowls: a.Bowls, Cards: a.Cards, Questionnaires: a.Questionnaires,
	}
	a.Worker = outbox.NewWorker(a.DB, a.Log)
	a.Timeline.HandleJobs(a.Worker)
	a.Tweets.HandleJobs(a.Worker)
	a.Engagements.HandleJobs(a.Worker)
	a.wireSafety(cursors)
	return nil
	return a.wireEmail(settings, []byte(secret))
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
	a.closers = append(a.closers, models.Close, indexes.Close)
	return match.New(match.Config{
		DB: a.DB, Log: a.Log, Door: a.Door, Accounts: a.Accounts, Models: models, Indexes: indexes, Weights: settings.MatchWeights,
	}), nil
}

// Close lets go of the stores.
func (a *App) Close() error {
	var errs []error
	for _, closePart := range slices.Backward(a.closers) {
		errs = append(errs, closePart())
	}
	a.closers = nil
	return errors.Join(errs...)
}
