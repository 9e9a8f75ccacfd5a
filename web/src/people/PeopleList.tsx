import type { ReactNode } from "react";
import type { FollowableFragment } from "../generated/graphql";
import { type Page, PagedList, type Paging } from "../ui/PagedList";
import { FollowButton } from "./FollowButton";
import { PersonRow } from "./Person";

export function PeopleList(props: { query: Paging; page: Page<FollowableFragment> | undefined; empty: ReactNode }) {
  return (
    <PagedList {...props}>
      {(person) => (
        <PersonRow key={person.id} person={person} detail={person.lifeRole}>
          <FollowButton person={person} />
        </PersonRow>
      )}
    </PagedList>
  );
}
