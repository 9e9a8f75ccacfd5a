import { useQuery } from "@apollo/client/react";
import { useDebounce } from "use-debounce";
import { graphql } from "../generated";
import { groupParty, type Party, personParty } from "./choice";

graphql(`
  fragment OfferedGroup on Group {
    id
    name
    memberCount
    creator {
      id
      userName
      isDeleted
    }
  }
`);

const Parties = graphql(`
  query Parties($typed: String!, $isTyped: Boolean!, $withGroups: Boolean!) {
    accepted: myGroups(only: ACCEPTED, name: $typed, limit: 6) @include(if: $withGroups) {
      nodes {
        ...OfferedGroup
      }
    }
    others: myGroups(only: NOT_ACCEPTED, name: $typed, limit: 6) @include(if: $withGroups) {
      nodes {
        ...OfferedGroup
      }
    }
    searchUsers(query: $typed, limit: 8, remember: false) @include(if: $isTyped) {
      nodes {
        ...Person
      }
    }
    me @skip(if: $isTyped) {
      id
      followees(limit: 8) {
        nodes {
          ...Person
        }
      }
    }
  }
`);

export interface Suggestions {
  heading: string;
  items: Party[];
}

/** Finds people and groups as a name is typed. Before that, it offers one's groups and followees. */
export function useParties(input: string, withGroups: boolean, exceptUserId?: string | null) {
  const [typed] = useDebounce(input.trim(), 150);
  const variables = { typed, isTyped: typed !== "", withGroups };
  const { data, loading, error } = useQuery(Parties, { variables, fetchPolicy: "no-cache" });
  const isSettled = !loading && typed === input.trim();
  const people = (data?.searchUsers ?? data?.me?.followees)?.nodes ?? [];
  const sections: Suggestions[] = [
    { heading: "Your groups", items: (data?.accepted?.nodes ?? []).map(groupParty) },
    { heading: "People", items: people.filter(({ id }) => id !== exceptUserId).map(personParty) },
    // Anyone can put you in a group of any name, so these come last.
    {
      heading: "Groups that you were added to: check who runs them",
      items: (data?.others?.nodes ?? []).map(groupParty),
    },
  ];
  // What was found for other letters is not offered: Enter would name the wrong person.
  return { sections: isSettled ? sections.filter(({ items }) => items.length > 0) : [], isSettled, error };
}
