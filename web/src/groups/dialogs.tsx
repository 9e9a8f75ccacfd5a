import { useState } from "react";
import { useNavigate } from "react-router";
import { useAct } from "../api/useAct";
import { idsOf, type Party } from "../audience/choice";
import { PartyPicker } from "../audience/PartyPicker";
import { graphql } from "../generated";
import type { GroupFragment } from "../generated/graphql";
import { Field } from "../ui/fields";
import { type Closable, FormModal } from "../ui/Modal";

const AddMembers = graphql(`
  mutation AddMembers($id: ID!, $userIds: [ID!], $groupIds: [ID!]) {
    addGroupMembers(id: $id, userIds: $userIds, groupIds: $groupIds) {
      ...Group
    }
  }
`);
const Rename = graphql(`
  mutation Rename($id: ID!, $name: String!) {
    renameGroup(id: $id, name: $name) {
      ...Group
    }
  }
`);
const HandOver = graphql(`
  mutation HandOver($id: ID!, $userId: ID!) {
    handOverGroup(id: $id, userId: $userId) {
      id
    }
  }
`);
const DeleteGroup = graphql(`
  mutation DeleteGroup($id: ID!) {
    removeGroup(id: $id)
  }
`);

export type Props = { group: GroupFragment } & Closable;

export const reread = { refetchQueries: ["GroupAndSubgroups", "Members"], awaitRefetchQueries: true };

export function AddDialog({ group: { id, name }, onClose }: Props) {
  const act = useAct();
  const [members, setMembers] = useState<Party[]>([]);
  const add = () =>
    act(AddMembers, { id, userIds: idsOf(members, "person"), groupIds: idsOf(members, "group") }, reread);
  return (
    <FormModal title={`Add to ${name}`} verb="Add" onSend={add} onClose={onClose}>
      <PartyPicker label="People and groups" withMe value={members} onChange={setMembers} />
      <p className="note">They will see everything that is shared with this group, earlier tweets too.</p>
    </FormModal>
  );
}

export function RenameDialog({ group: { id, name }, onClose }: Props) {
  const act = useAct();
  return (
    <FormModal
      title="Rename the group"
      verb="Rename"
      onSend={(values) => act(Rename, { id, name: values.text("name") })}
      onClose={onClose}
    >
      <Field name="name" label="Name" initial={name} required />
    </FormModal>
  );
}

export function HandOverDialog({ group: { id, name }, onClose }: Props) {
  const act = useAct();
  const [heir, setHeir] = useState<Party>();
  const handOver = async () => {
    if (!heir) throw new Error("Choose a member first.");
    await act(HandOver, { id, userId: heir.id }, reread);
  };
  return (
    <FormModal title={`Hand over ${name}`} verb="Hand over" danger onSend={handOver} onClose={onClose}>
      <p>Choose a member to run it. From then on only they can change it.</p>
      <PartyPicker
        label="Member"
        withGroups={false}
        value={heir ? [heir] : []}
        onChange={(people) => setHeir(people.at(-1))}
      />
    </FormModal>
  );
}

export function DeleteDialog({ group: { id, name }, onClose }: Props) {
  const [act, navigate] = [useAct(), useNavigate()];
  return (
    <FormModal
      title={`Delete ${name}?`}
      verb="Delete"
      danger
      onSend={() => act(DeleteGroup, { id }).then(() => navigate("/groups"))}
      onClose={onClose}
    >
      <p>Its members lose what was shared with it. No tweet is deleted, and none becomes public.</p>
    </FormModal>
  );
}
