import { SearchX } from "lucide-react";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import type { FilteredQueryVariables, FindPeopleQueryVariables, FindTweetsQueryVariables } from "../generated/graphql";
import { PeopleList } from "../people/PeopleList";
import { TweetList } from "../tweet/TweetList";
import { Empty } from "../ui/states";

const FindTweets = graphql(`
  query FindTweets($query: String!, $orderBy: SearchOrder!, $filter: FilterTweet, $after: String) {
    searchTweets(query: $query, orderBy: $orderBy, filter: $filter, after: $after) {
      ...TweetPage
    }
  }
`);

const Filtered = graphql(`
  query Filtered($filter: FilterTweet, $after: String) {
    paginateTweets(filter: $filter, after: $after) {
      ...TweetPage
    }
  }
`);

const FindPeople = graphql(`
  query FindPeople($query: String!, $amongFollowees: Boolean!, $after: String) {
    searchUsers(query: $query, amongFollowees: $amongFollowees, after: $after) {
      ...PeoplePage
    }
  }
`);

const nothing = (
  <Empty icon={SearchX} title="Nothing was found">
    Try fewer words, or another spelling.
  </Empty>
);

export function FoundTweets(variables: FindTweetsQueryVariables) {
  const query = usePageQuery(FindTweets, variables);
  return <TweetList query={query} page={query.data?.searchTweets} empty={nothing} />;
}

export function FilteredTweets(variables: FilteredQueryVariables) {
  const query = usePageQuery(Filtered, variables);
  return <TweetList query={query} page={query.data?.paginateTweets} empty={nothing} />;
}

export function FoundPeople(variables: FindPeopleQueryVariables) {
  const query = usePageQuery(FindPeople, variables);
  return <PeopleList query={query} page={query.data?.searchUsers} empty={nothing} />;
}
