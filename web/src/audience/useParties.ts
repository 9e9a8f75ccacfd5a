import { useQuery } from "@apollo/client/react";
import { useDebounce } from "use-debounce";
import { graphql } from "../generated";
import { groupParty, personParty } from "./choice";

const Parties = graphql(`
  query Parties($typed: String!, $isTyped: Boolean!, $withGroups: Boolean!) {
    myGroups(name: $typed, limit: 6) @include(if: $withGroups) {
      nodes {
        id
        name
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

/** Finds people and groups as a name is typed. Before that, it offers one's groups and followees. */
export function useParties(input: string, withGroups: boolean) {
  const [typed] = useDebounce(input.trim(), 150);
  const variables = { typed, isTyped: typed !== "", withGroups };
  const { data, loading, error } = useQuery(Parties, { variables, fetchPolicy: "no-cache" });
  const isSettled = !loading && typed === input.trim();
  const people = (data?.searchUsers ?? data?.me?.followees)?.nodes ?? [];
  // What was found for other letters is not offered: Enter would name the wrong person.
  const parties = isSettled ? [...(data?.myGroups?.nodes ?? []).map(groupParty), ...people.map(personParty)] : [];
  return { parties, isSettled, error };
}
