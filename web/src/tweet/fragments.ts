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
    permissions {
      inheritViewPermissions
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
  fragment Tweet on Tweet {
    id
    version
    title
    parts {
      kind
      text
      target
    }
    givenHashtags
    category
    location
    createTime
    updateTime
    author {
      ...Person
    }
    lastEditor {
      id
      displayName
    }
    parentTweetId
    parent {
      id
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
    viewerCanEdit
    occurAt
    footprintKind
    isMilestone
    isDraft
    authorAge
    isBowl
    isAccepted
    pushCount
    viewerPushed
    ...Reactions
    ...AudienceLabel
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
