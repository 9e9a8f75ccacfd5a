// Package graph binds the schema to the feature packages. Resolvers translate arguments and hold no rules.
package graph

import (
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/timeline"
	"github.com/pharos-server/pharos/internal/tweet"
)

// Resolver holds what the resolvers call.
type Resolver struct {
	Door     *access.Door
	Accounts *account.Accounts
	Groups   *group.Groups
	Tweets   *tweet.Tweets
	Timeline *timeline.Timeline
}
