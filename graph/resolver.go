// Package graph binds the schema to the feature packages. Resolvers translate arguments and hold no rules.
package graph

import (
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/email"
	"github.com/pharos-server/pharos/internal/erasure"
	"github.com/pharos-server/pharos/internal/feed"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/live"
	"github.com/pharos-server/pharos/internal/match"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/moderation"
	"github.com/pharos-server/pharos/internal/notify"
	"github.com/pharos-server/pharos/internal/search"
	"github.com/pharos-server/pharos/internal/social"
	"github.com/pharos-server/pharos/internal/storybook"
	"github.com/pharos-server/pharos/internal/thread"
	"github.com/pharos-server/pharos/internal/timeline"
	"github.com/pharos-server/pharos/internal/trend"
	"github.com/pharos-server/pharos/internal/tweet"
)

// Resolver is the root of the resolvers.
type Resolver struct {
	Features
	Hub *live.Hub
	// IsDemo says that the store holds the sample community, and nothing else.
	IsDemo bool
}

// Features is what the resolvers call.
type Features struct {
	Door           *access.Door
	Accounts       *account.Accounts
	Groups         *group.Groups
	Tweets         *tweet.Tweets
	Timeline       *timeline.Timeline
	Follows        *social.Follows
	Engagements    *social.Engagements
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
	Mailer         *email.Mailer
	Search         *search.Search
	Trends         *trend.Trends
}
