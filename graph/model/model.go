// Package model has the Go types of the schema that no feature package supplies.
package model

import (
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/moderation"
	"github.com/pharos-server/pharos/internal/notify"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/tweet"
)

//revive:disable:exported // each is the page type of the same name in the schema

type (
	PaginatedUsers     = paging.Page[*account.User]
	PaginatedGroups    = paging.Page[*group.Group]
	PaginatedTweets    = paging.Page[*access.Tweet]
	PaginatedRevisions = paging.Page[*tweet.Revision]

	PaginatedOwnerlessGroups = paging.Page[*group.Ownerless]

	PaginatedSignIns       = paging.Page[*account.Session]
	PaginatedReports       = paging.Page[*moderation.Report]
	PaginatedAuditEntries  = paging.Page[*moderation.AuditEntry]
	PaginatedNotifications = paging.Page[*notify.Notification]
)

//revive:enable:exported

// TweetPermissions are a tweet's own settings, in the shape in which they are set.
type TweetPermissions struct {
	InheritViewPermissions  bool
	KeepAudience            bool
	ShowViewList            bool
	InheritEditPermissions  bool
	ViewPermissionsUserIDs  []int64
	ViewPermissionsGroupIDs []int64
	EditPermissionsUserIDs  []int64
	EditPermissionsGroupIDs []int64
}
