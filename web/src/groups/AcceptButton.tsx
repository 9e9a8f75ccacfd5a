import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { GroupFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { ownerAndSize } from "./words";

const Accept = graphql(`
  mutation AcceptGroup($id: ID!) {
    acceptGroup(id: $id) {
      id
      viewerAccepted
    }
  }
`);

export function AcceptButton({ group }: { group: GroupFragment }) {
  const act = useAct();
  const accept = () => act(Accept, { id: group.id }, { update: (cache) => cache.evict({ fieldName: "myGroups" }) });
  return (
    <Button aria-label={`Accept ${group.name}, run by ${ownerAndSize(group)}`} action={accept}>
      Accept
    </Button>
  );
}
