import { CornerLeftUp, Plus, Users } from "lucide-react";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { Empty } from "../ui/states";
import { useDialog } from "../ui/useDialog";
import { GroupRow } from "./GroupRow";
import { NewGroupDialog } from "./NewGroupDialog";

const Groups = graphql(`
  query Groups($after: String) {
    myGroups(after: $after) {
      nodes {
        ...Group
      }
      hasNextPage
      endCursor
    }
  }
`);

export default function GroupsPage() {
  const [query, [dialog, open]] = [usePageQuery(Groups, {}), useDialog()];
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
      {dialog}
    </Page>
  );
}
