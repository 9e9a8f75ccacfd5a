import { MessageSquare, Soup, Users } from "lucide-react";
import { useState } from "react";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import type { BowlRole } from "../generated/graphql";
import { TweetList } from "../tweet/TweetList";
import { Segments } from "../ui/Segments";
import { Empty } from "../ui/states";
import { PeopleList } from "./PeopleList";

graphql(`
  fragment PeoplePage on PaginatedUsers {
    nodes {
      ...Followable
    }
    hasNextPage
    endCursor
  }
`);

const TheirTweets = graphql(`
  query TheirTweets($id: ID!, $after: String) {
    user(id: $id) {
      id
      tweets(after: $after) {
        ...TweetPage
      }
    }
  }
`);
const TheirBowls = graphql(`
  query TheirBowls($id: ID!, $role: BowlRole!, $after: String) {
    user(id: $id) {
      id
      bowls(role: $role, after: $after) {
        ...TweetPage
      }
    }
  }
`);
const TheirFollowers = graphql(`
  query TheirFollowers($id: ID!, $after: String) {
    user(id: $id) {
      id
      followers(after: $after) {
        ...PeoplePage
      }
    }
  }
`);
const TheirFollowees = graphql(`
  query TheirFollowees($id: ID!, $after: String) {
    user(id: $id) {
      id
      followees(after: $after) {
        ...PeoplePage
      }
    }
  }
`);

export function Tweets({ id }: { id: string }) {
  const query = usePageQuery(TheirTweets, { id });
  return (
    <TweetList
      query={query}
      page={query.data?.user?.tweets}
      empty={<Empty icon={MessageSquare} title="No tweets to show" />}
    />
  );
}

export function Bowls({ id }: { id: string }) {
  const [role, setRole] = useState<BowlRole>("RECEIVED");
  const query = usePageQuery(TheirBowls, { id, role });
  const empty = (
    <Empty icon={Soup} title="No bowls yet">
      A bowl is advice, given in answer to a footprint.
    </Empty>
  );
  return (
    <>
      <Segments
        label="Which bowls"
        options={{ RECEIVED: "Received", GIVEN: "Given" }}
        value={role}
        onChange={setRole}
      />
      <TweetList query={query} page={query.data?.user?.bowls} empty={empty} />
    </>
  );
}

export function Followers({ id }: { id: string }) {
  const query = usePageQuery(TheirFollowers, { id });
  return (
    <PeopleList
      query={query}
      page={query.data?.user?.followers}
      empty={<Empty icon={Users} title="No followers yet" />}
    />
  );
}

export function Followees({ id }: { id: string }) {
  const query = usePageQuery(TheirFollowees, { id });
  return (
    <PeopleList
      query={query}
      page={query.data?.user?.followees}
      empty={<Empty icon={Users} title="Not following anyone yet" />}
    />
  );
}
