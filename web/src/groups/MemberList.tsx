import { UserPlus } from "lucide-react";
import { useState } from "react";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import type { GroupFragment } from "../generated/graphql";
import { PersonRow } from "../people/Person";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { Segments } from "../ui/Segments";
import { useDialog } from "../ui/useDialog";
import { AddDialog } from "./dialogs";
import { TakeOutDialog } from "./partings";

const Members = graphql(`
  query Members($id: ID!, $direct: Boolean!, $after: String) {
    group(id: $id) {
      id
      members(direct: $direct, after: $after) {
        nodes {
          ...Person
        }
        hasNextPage
        endCursor
      }
    }
  }
`);

export function MemberList({ group, isMine }: { group: GroupFragment; isMine: boolean }) {
  const [who, setWho] = useState<"direct" | "all">("direct");
  const [query, [dialog, open]] = [usePageQuery(Members, { id: group.id, direct: who === "direct" }), useDialog()];
  return (
    <Section
      title="Members"
      tools={
        isMine && (
          <Button look="primary" icon={UserPlus} onClick={() => open(AddDialog, { group })}>
            Add
          </Button>
        )
      }
    >
      <Segments
        label="Which members"
        options={{ direct: "Listed here", all: "With groups inside" }}
        value={who}
        onChange={setWho}
      />
      <PagedList
        query={query}
        page={query.data?.group?.members}
        className="rows"
        empty={<p className="muted">Nobody yet.</p>}
      >
        {(person) => (
          <PersonRow key={person.id} person={person}>
            {isMine && who === "direct" && (
              <Button
                look="quiet"
                aria-label={`Take out ${person.displayName}`}
                onClick={() => open(TakeOutDialog, { group, name: person.displayName, memberId: person.id })}
              >
                Take out
              </Button>
            )}
          </PersonRow>
        )}
      </PagedList>
      {dialog}
    </Section>
  );
}
