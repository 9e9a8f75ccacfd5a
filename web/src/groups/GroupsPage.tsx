import { CornerLeftUp, Plus, Users } from "lucide-react";
import { useState } from "react";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import { Button } from "../ui/Button";
import { Page, Section } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { Empty } from "../ui/states";
import { useDialog } from "../ui/useDialog";
import { AcceptButton } from "./AcceptButton";
import { GroupRow } from "./GroupRow";
import { NewGroupDialog } from "./NewGroupDialog";

const Groups = graphql(`
  query Groups($only: GroupFilter!, $after: String) {
    myGroups(only: $only, after: $after) {
      nodes {
        ...Group
      }
      hasNextPage
      endCursor
    }
  }
`);

export default function GroupsPage() {
  const [query, [dialog, open]] = [usePageQuery(Groups, { only: "ACCEPTED" }), useDialog()];
  const [showsBlocked, setShowsBlocked] = useState(false);
  const tools = (
    <Button look="primary" icon={Plus} onClick={() => open(NewGroupDialog, {})}>
      New group
    </Button>
  );
  const empty = (
    <Empty icon={Users} title="No groups yet">
      Make one for the people that you often write to.
    </Empty>
  );
  return (
    <Page title="Groups" lead="Audiences that you can use again." tools={tools}>
      <PagedList query={query} page={query.data?.myGroups} empty={empty}>
        {(group) => (
          <GroupRow key={group.id} group={group}>
            {group.parentGroup && (
              <span className="tag">
                <CornerLeftUp /> In {group.parentGroup.name}
              </span>
            )}
          </GroupRow>
        )}
      </PagedList>
      <AddedTo />
      {showsBlocked ? (
        <Blocked />
      ) : (
        <div>
          <Button look="quiet" onClick={() => setShowsBlocked(true)}>
            Show groups hidden by a block
          </Button>
        </div>
      )}
      {dialog}
    </Page>
  );
}

function AddedTo() {
  const query = usePageQuery(Groups, { only: "NOT_ACCEPTED" });
  if (query.data?.myGroups.nodes.length === 0) return null;
  return (
    <Section title="You were added to">
      <p className="muted">Anyone can add you to a group of any name. Check who runs it before you write to it.</p>
      <PagedList query={query} page={query.data?.myGroups} className="rows" empty={null}>
        {(group) => (
          <GroupRow key={group.id} group={group}>
            <AcceptButton group={group} />
          </GroupRow>
        )}
      </PagedList>
    </Section>
  );
}

function Blocked() {
  const query = usePageQuery(Groups, { only: "BLOCKED" });
  return (
    <Section title="Hidden by a block">
      <PagedList query={query} page={query.data?.myGroups} className="rows" empty={<p className="muted">None.</p>}>
        {(group) => <GroupRow key={group.id} group={group} />}
      </PagedList>
    </Section>
  );
}
