import { CornerLeftUp, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { useUserId } from "../api/session";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import type { GroupFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { Missing, Pending } from "../ui/states";
import { useDialog } from "../ui/useDialog";
import { AcceptButton } from "./AcceptButton";
import { GroupMenu } from "./GroupMenu";
import { GroupRow, useStanding } from "./GroupRow";
import { MemberList } from "./MemberList";
import { NewGroupDialog } from "./NewGroupDialog";
import { TakeOutDialog } from "./partings";

const GroupAndSubgroups = graphql(`
  query GroupAndSubgroups($id: ID!, $after: String) {
    group(id: $id) {
      ...Group
      subgroupIds
      subgroups(limit: 100, after: $after) {
        nodes {
          ...Group
        }
        hasNextPage
        endCursor
      }
    }
  }
`);

export default function GroupPage() {
  const { id = "" } = useParams();
  const [query, userId, [dialog, open]] = [usePageQuery(GroupAndSubgroups, { id }), useUserId(), useDialog()];
  const group = query.data?.group;
  if (group === undefined) return <Pending query={query} />;
  if (group === null) return <Missing what="group" />;
  const isMine = group.creator.id === userId;
  const { nodes, hasNextPage } = group.subgroups;
  const unreadable = hasNextPage ? [] : (group.subgroupIds ?? []).filter((id) => !nodes.some((node) => node.id === id));
  const takeOut = (name: string, id: string) => (
    <Button
      look="quiet"
      aria-label={`Take out ${name}`}
      onClick={() => open(TakeOutDialog, { group, name, subgroupId: id })}
    >
      Take out
    </Button>
  );
  return (
    <Heading group={group}>
      <Section
        title="Groups inside"
        tools={
          isMine && (
            <Button icon={Plus} onClick={() => open(NewGroupDialog, { parent: group })}>
              New group inside
            </Button>
          )
        }
      >
        <PagedList
          query={query}
          page={group.subgroups}
          className="rows"
          empty={<p className="muted">None that you can see.</p>}
        >
          {(inner) => (
            <GroupRow key={inner.id} group={inner}>
              {isMine && takeOut(inner.name, inner.id)}
            </GroupRow>
          )}
        </PagedList>
        {unreadable.map((id) => (
          <div key={id} className="cluster spread">
            <span className="muted">A group that you have left or blocked</span>
            {takeOut("the group that you have left", id)}
          </div>
        ))}
      </Section>
      <MemberList key={id} group={group} isMine={isMine} />
      {dialog}
    </Heading>
  );
}

function Heading({ group, children }: { group: GroupFragment; children: ReactNode }) {
  const { name, parentGroup } = group;
  return (
    <Page title={name} lead={useStanding(group)} tools={<GroupMenu group={group} />}>
      {!group.viewerAccepted && (
        <div className="note advice">
          <p>Someone added you to this group. Accept it if you know it, and it will be offered among your own.</p>
          <AcceptButton group={group} />
        </div>
      )}
      {parentGroup && (
        <p className="note verdict">
          <CornerLeftUp />
          <span>
            It is inside <Link to={`/groups/${parentGroup.id}`}>{parentGroup.name}</Link>, so its members see what that
            group sees.
          </span>
        </p>
      )}
      {children}
    </Page>
  );
}
