schema:
  - schema/*.graphql

exec:
  package: generated
  layout: single-file
  filename: graph/generated/generated.go

model:
  package: model
  filename: graph/model/generated.go

resolver:
  package: graph
  layout: follow-schema
  dir: graph
  filename_template: "{name}.resolvers.go"
  omit_template_comment: true

omit_complexity: true
omit_root_models: true
omit_gqlgen_version_in_file_notice: true
skip_mod_tidy: true
skip_validation: true

autobind:
  - github.com/pharos-server/pharos/graph/model

models:
  ID:
    model:
      - github.com/99designs/gqlgen/graphql.ID
      - github.com/pharos-server/pharos/graph/scalar.NumberID
      - github.com/99designs/gqlgen/graphql.UUID
  String:
    model: github.com/pharos-server/pharos/graph/scalar.String
  Int:
    model:
      - github.com/99designs/gqlgen/graphql.Int
      - github.com/99designs/gqlgen/graphql.Int64
  Timestamp:
    model: github.com/99designs/gqlgen/graphql.Int64
  Date:
    model: github.com/99designs/gqlgen/graphql.String
  CategoryName:
    model: github.com/99designs/gqlgen/graphql.String

  User:
    model: github.com/pharos-server/pharos/internal/account.User
  AuthPayload:
    model: github.com/pharos-server/pharos/internal/account.SignIn
  CreateUserInput:
    model: github.com/pharos-server/pharos/internal/account.Profile
  UpdateProfileInput:
    fields:
      userName: { omittable: true }
      email: { omittable: true }
      firstName: { omittable: true }
      lastName: { omittable: true }
      lifeRole: { omittable: true }
      introduction: { omittable: true }
      links: { omittable: true }
      hashtags: { omittable: true }
      birthday: { omittable: true }

  Group:
    model: github.com/pharos-server/pharos/internal/group.Group
  GroupFilter:
    model: github.com/pharos-server/pharos/internal/group.Filter
  NestedMembership:
    model: github.com/pharos-server/pharos/internal/group.NestedMembership
    fields:
      through: { resolver: true }
  OwnerlessGroup:
    model: github.com/pharos-server/pharos/internal/group.Ownerless

  Tweet:
    model: github.com/pharos-server/pharos/internal/access.Tweet
    fields:
      givenHashtags: { resolver: true }
  TextPart:
    model: github.com/pharos-server/pharos/internal/text.Part
    fields:
      target: { resolver: true }
  TextKind:
    model: github.com/pharos-server/pharos/internal/text.PartKind
  Audience:
    model: github.com/pharos-server/pharos/internal/access.AudienceKind
  AudienceDetails:
    model: github.com/pharos-server/pharos/internal/access.Disclosure
  AudienceList:
    model: github.com/pharos-server/pharos/internal/access.List
  Membership:
    model: github.com/pharos-server/pharos/internal/access.Membership
  TweetCategory:
    model: github.com/pharos-server/pharos/internal/access.Category
  Revision:
    model: github.com/pharos-server/pharos/internal/tweet.Revision
  UpdateTweetInput:
    fields:
      content: { omittable: true }
      title: { omittable: true }
      hashtags: { omittable: true }
      category: { omittable: true }
      location: { omittable: true }
      imageIds: { omittable: true }

  AccessExplanation:
    model: github.com/pharos-server/pharos/internal/access.Explanation
    fields:
      groupId: { resolver: true }
  AccessRight:
    model: github.com/pharos-server/pharos/internal/access.Right
    enum_values:
      VIEW: { value: github.com/pharos-server/pharos/internal/access.View }
      EDIT: { value: github.com/pharos-server/pharos/internal/access.Edit }
  AccessReason:
    model: github.com/pharos-server/pharos/internal/access.Reason
    enum_values:
      PUBLIC: { value: github.com/pharos-server/pharos/internal/access.Public }
      AUTHOR: { value: github.com/pharos-server/pharos/internal/access.Author }
      SOURCE_AUTHOR: { value: github.com/pharos-server/pharos/internal/access.SourceAuthor }
      LISTED: { value: github.com/pharos-server/pharos/internal/access.Listed }
      GROUP_MEMBER: { value: github.com/pharos-server/pharos/internal/access.GroupMember }
      NOT_LISTED: { value: github.com/pharos-server/pharos/internal/access.NotListed }
      AUTHOR_ONLY: { value: github.com/pharos-server/pharos/internal/access.AuthorOnly }
      CANNOT_VIEW: { value: github.com/pharos-server/pharos/internal/access.CannotView }
      BLOCKED: { value: github.com/pharos-server/pharos/internal/access.Blocked }
      HIDDEN: { value: github.com/pharos-server/pharos/internal/access.Hidden }
      REMOVED: { value: github.com/pharos-server/pharos/internal/access.Removed }

  FeedKind:
    model: github.com/pharos-server/pharos/internal/feed.Kind
  FeedReason:
    model: github.com/pharos-server/pharos/internal/access.FeedReason
  TweetState:
    model: github.com/pharos-server/pharos/internal/social.Action
    enum_values:
      DELIVERED: { value: github.com/pharos-server/pharos/internal/social.Deliver }
      EXPOSED: { value: github.com/pharos-server/pharos/internal/social.Expose }
      CLICKED: { value: github.com/pharos-server/pharos/internal/social.Click }

  Image:
    model: github.com/pharos-server/pharos/internal/media.Image
    fields:
      url: { resolver: true }
      thumbnailUrl: { resolver: true }
  TweetChange:
    model: github.com/pharos-server/pharos/internal/live.Change

  FootprintKind:
    model: github.com/pharos-server/pharos/internal/access.FootprintKind
  UpdateFootprintInput:
    fields:
      coverImageId: { omittable: true }
  Reaction:
    model: github.com/pharos-server/pharos/internal/social.Reaction
    enum_values:
      LOVE: { value: github.com/pharos-server/pharos/internal/social.Love }
      LIKE: { value: github.com/pharos-server/pharos/internal/social.Thumb }
      FIRE: { value: github.com/pharos-server/pharos/internal/social.Fire }
      LAUGH: { value: github.com/pharos-server/pharos/internal/social.Laugh }
  ReactionCounts:
    model: github.com/pharos-server/pharos/internal/social.Reactions
  BowlOrder:
    model: github.com/pharos-server/pharos/internal/storybook.Order
  BowlRole:
    model: github.com/pharos-server/pharos/internal/storybook.Role
  Card:
    model: github.com/pharos-server/pharos/internal/storybook.Card
  UpdateCardInput:
    fields:
      slug: { omittable: true }
      pinnedFootprintId: { omittable: true }
  Questionnaire:
    model: github.com/pharos-server/pharos/internal/storybook.Questionnaire
  Question:
    model: github.com/pharos-server/pharos/internal/storybook.Question
  QuestionKey:
    model: github.com/pharos-server/pharos/internal/storybook.QuestionKey
  AnswerInput:
    model: github.com/pharos-server/pharos/internal/storybook.Answer
  RoleModel:
    model: github.com/pharos-server/pharos/internal/match.RoleModel

  SignIn:
    model: github.com/pharos-server/pharos/internal/account.Session
  Report:
    model: github.com/pharos-server/pharos/internal/moderation.Report
  ReportCategory:
    model: github.com/pharos-server/pharos/internal/moderation.Category
  ReportStatus:
    model: github.com/pharos-server/pharos/internal/moderation.Status
  TweetSnapshot:
    model: github.com/pharos-server/pharos/internal/moderation.Snapshot
  AuditEntry:
    model: github.com/pharos-server/pharos/internal/moderation.AuditEntry
  AuditAction:
    model: github.com/pharos-server/pharos/internal/audit.Action
  Notification:
    model: github.com/pharos-server/pharos/internal/notify.Notification
  NotificationKind:
    model: github.com/pharos-server/pharos/internal/event.Kind
  EmailPreferences:
    model: github.com/pharos-server/pharos/internal/email.Preferences
  UpdateEmailPreferencesInput:
    model: github.com/pharos-server/pharos/internal/email.Change
  EmailLanguage:
    model: github.com/pharos-server/pharos/internal/email.Language
