import { graphql } from "../generated";

graphql(`
  fragment Picture on Image {
    id
    url
    thumbnailUrl
    width
    height
    alt
  }
`);

graphql(`
  fragment Reactions on Tweet {
    id
    viewerReaction
    reactionCounts {
      love
      like
      fire
      laugh
    }
  }
`);

graphql(`
  fragment AudienceLabel on Tweet {
    id
    audience
    isHidden
    audienceDetails {
      isKept
      setBy {
        id
        displayName
      }
      viewerGroups(limit: 3) {
        id
        name
      }
    }
    permissions {
      inheritViewPermissions
      keepAudience
      viewPermissionsUserIds
      viewPermissionsGroupIds
      viewUsers(limit: 2) {
        id
        displayName
      }
      viewGroups(limit: 2) {
        id
        name
      }
    }
  }
`);

graphql(`
  fragment Conversation on Tweet {
    id
    conversationIsClosed
    viewerBeganConversation
    viewerMutesConversation
    viewerCanReply
    viewerCanEdit
    ...AudienceLabel
  }
`);

graphql(`
  fragment Tweet on Tweet {
    id
    version
    title
    parts {
      kind
      text
      target
      user {
        id
        userName
        isDeleted
      }
    }
    givenHashtags
    category
    location
    createTime
    updateTime
    author {
      ...Person
      viewerMutes
    }
    isRemoved
    parentTweetId
    parent {
      id
      isRemoved
      author {
        ...Person
      }
    }
    images {
      ...Picture
    }
    cover {
      ...Picture
    }
    replyCount
    likeCount
    viewerLiked
    viewerFavorited
    occurAt
    footprintKind
    isMilestone
    isDraft
    authorAge
    isBowl
    isAccepted
    pushCount
    viewerPushed
    ...Edited
    ...Reactions
    ...Conversation
  }
`);

graphql(`
  fragment TweetPage on PaginatedTweets {
    nodes {
      ...Tweet
    }
    hasNextPage
    endCursor
  }
`);
