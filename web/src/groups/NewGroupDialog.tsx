import { useState } from "react";
import { useNavigate } from "react-router";
import { useUserId } from "../api/session";
import { useAct } from "../api/useAct";
import { idsOf, type Party } from "../audience/choice";
import { PartyPicker } from "../audience/PartyPicker";
import { graphql } from "../generated";
import type { GroupFragment } from "../generated/graphql";
import { Check, Field } from "../ui/fields";
import type { Values } from "../ui/Form";
import { type Closable, FormModal } from "../ui/Modal";

const NewGroup = graphql(`
  mutation NewGroup($input: CreateGroupInput!) {
    createGroup(createGroupInput: $input) {
      id
    }
  }
`);

export function NewGroupDialog({ parent, onClose }: { parent?: GroupFragment } & Closable) {
  const [act, navigate, userId] = [useAct(), useNavigate(), useUserId()];
  const [members, setMembers] = useState<Party[]>([]);
  async function create(values: Values) {
    const userIds = [...idsOf(members, "person"), ...(userId && values.isOn("me") ? [userId] : [])];
    const input = { name: values.text("name"), userIds, groupIds: idsOf(members, "group"), parentGroupId: parent?.id };
    const { createGroup } = await act(
      NewGroup,
      { input },
      { update: (cache) => cache.evict({ fieldName: "myGroups" }) },
    );
    await navigate(`/groups/${createGroup.id}`);
  }
  return (
    <FormModal
      title={parent ? `New group inside ${parent.name}` : "New group"}
      verb="Make the group"
      onSend={create}
      onClose={onClose}
    >
      <Field name="name" label="Name" required />
      <div className="field">
        <span aria-hidden>Members</span>
        <PartyPicker label="Members" value={members} onChange={setMembers} />
        <small>Everyone in a group that you add counts as a member of this one.</small>
      </div>
      <Check name="me" label="I am a member too" defaultChecked />
    </FormModal>
  );
}
