import { graphql } from "./generated";

export const Login = graphql(`
  mutation Login($login: String!, $password: String!) {
    login(login: $login, password: $password) { token refreshToken }
  }
`);
export const Refresh = graphql(`
  mutation Refresh($refreshToken: String!) { refreshSignIn(refreshToken: $refreshToken) { token refreshToken } }
`);
export const Tweets = graphql(`
  query Tweets($filter: FilterTweet, $after: String) {
    paginateTweets(filter: $filter, limit: 10, after: $after) { nodes { id content createTime } hasNextPage endCursor }
  }
`);
export const UploadImage = graphql(`
  mutation UploadImage($file: Upload!, $alt: String) { uploadImage(file: $file, alt: $alt) { id url width alt } }
`);
export const Post = graphql(`
  mutation Post($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id images { id url alt } } }
`);
export const TweetAdded = graphql(`
  subscription TweetAdded($filter: FilterTweet) { tweetAdded(filter: $filter) { id content } }
`);
