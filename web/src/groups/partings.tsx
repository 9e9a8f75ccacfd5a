import { useQuery } from "@apollo/client/react";
import { useNavigate } from "react-router";
import { problemOf } from "../api/problem";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { StayingQueryVariables } from "../generated/graphql";
import { FormModal } from "../ui/Modal";
import { listOf } from "../ui/words";
import { type Props, reread } from "./dialogs";

const Staying = graphql(`
  query Staying($id: ID!, $memberId: ID, $subgroupId: ID) {
    nestedMembership(id: $id, memberId: $memberId, subgroupId: $subgroupId) {
      isMember
      through {
        id
        name
      }
    }
  }
`);
const TakeOut = graphql(`
  mutation TakeOut($id: ID!, $userIds: [ID!], $groupIds: [ID!]) {
    removeGroupMembers(id: $id, userIds: $userIds, groupIds: $groupIds) {
      ...Group
    }
  }
`);
const Leave = graphql(`
  mutation Leave($id: ID!) {
    leaveGroup(id: $id)
  }
`);

interface OutcomeProps {
  about: StayingQueryVariables;
  ends: string;
  stays: (through: string) => string;
}

/** Says whether access ends, and promises nothing until the server has answered. */
function Outcome({ about, ends, stays }: OutcomeProps) {
  const { data, error } = useQuery(Staying, { variables: about, fetchPolicy: "no-cache" });
  if (error) return <p className="note failure">{problemOf(error).message}</p>;
  const nested = data?.nestedMembership;
  const through = listOf(nested?.through.map(({ name }) => name) ?? []) || "a group inside it that you cannot see";
  return (
    <p role="status" className={nested?.isMember ? "note" : undefined}>
      {!data ? "Checking…" : nested?.isMember ? stays(through) : ends}
    </p>
  );
}

export function TakeOutDialog({
  group,
  name,
  memberId,
  subgroupId,
  onClose,
}: Props & { name: string; memberId?: string; subgroupId?: string }) {
  const act = useAct();
  const variables = { id: group.id, userIds: memberId ? [memberId] : [], groupIds: subgroupId ? [subgroupId] : [] };
  const loss = `lose at once what they could see and edit through ${group.name}`;
  return (
    <FormModal
      title={`Take out ${name}?`}
      verb="Take out"
      danger
      onSend={() => act(TakeOut, variables, reread)}
      onClose={onClose}
    >
      <Outcome
        about={{ id: group.id, memberId, subgroupId }}
        ends={
          memberId ? `They ${loss}.` : `Its members ${loss}, except any who are listed here or in another group inside.`
        }
        stays={(through) => `They stay in ${group.name} through ${through}, and will still see what is shared with it.`}
      />
    </FormModal>
  );
}

export function LeaveDialog({ group: { id, name }, onClose }: Props) {
  const [act, navigate] = [useAct(), useNavigate()];
  return (
    <FormModal
      title={`Leave ${name}?`}
      verb="Leave"
      danger
      onSend={() => act(Leave, { id }).then(() => navigate("/groups"))}
      onClose={onClose}
    >
      <Outcome
        about={{ id }}
        ends="You will no longer see what is shared with it."
        stays={(through) => `You stay in ${name} through ${through}, and will still see what is shared with it.`}
      />
      <p>For 30 days, nobody else can add you again unless you follow them.</p>
    </FormModal>
  );
}
