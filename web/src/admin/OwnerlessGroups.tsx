import { Users } from "lucide-react";
import { useState } from "react";
import { useAct } from "../api/useAct";
import { usePageQuery } from "../api/usePageQuery";
import { graphql } from "../generated";
import { ownerAndSize } from "../groups/words";
import { PersonRow } from "../people/Person";
import { Button } from "../ui/Button";
import { LongField } from "../ui/fields";
import type { Values } from "../ui/Form";
import { type Closable, FormModal } from "../ui/Modal";
import { PagedList } from "../ui/PagedList";
import { Empty } from "../ui/states";
import { useDialog } from "../ui/useDialog";

const Ownerless = graphql(`
  query Ownerless($after: String) {
    ownerlessGroups(after: $after) {
      nodes {
        id
        name
        memberCount
        creator {
          id
          userName
          isDeleted
        }
      }
      hasNextPage
      endCursor
    }
  }
`);
const Candidates = graphql(`
  query Candidates($id: ID!, $after: String) {
    ownerlessGroup(id: $id) {
      id
      candidates(after: $after) {
        nodes {
          ...Person
          suspendedReason
        }
        hasNextPage
        endCursor
      }
    }
  }
`);
const AssignOwner = graphql(`
  mutation AssignOwner($id: ID!, $memberId: ID!, $reason: String) {
    assignGroupOwner(id: $id, memberId: $memberId, reason: $reason)
  }
`);

export function OwnerlessGroups() {
  const [query, [dialog, open]] = [usePageQuery(Ownerless, {}), useDialog()];
  const empty = (
    <Empty icon={Users} title="Every group has an owner">
      A group shows here when its owner is deleted or suspended.
    </Empty>
  );
  return (
    <>
      <PagedList query={query} page={query.data?.ownerlessGroups} empty={empty}>
        {(group) => (
          <div key={group.id} className="row">
            <span className="avatar medium group">
              <Users />
            </span>
            <div className="names">
              <bdi className="name">{group.name}</bdi>
              <small>Was run by {ownerAndSize(group)}</small>
            </div>
            <Button
              aria-label={`Choose an owner for ${group.name}`}
              onClick={() => open(AssignDialog, { id: group.id, name: group.name })}
            >
              Choose an owner
            </Button>
          </div>
        )}
      </PagedList>
      {dialog}
    </>
  );
}

function AssignDialog({ id, name, onClose }: { id: string; name: string } & Closable) {
  const [act, query] = [useAct(), usePageQuery(Candidates, { id })];
  const [memberId, setMemberId] = useState<string>();
  async function assign(values: Values) {
    if (!memberId) throw new Error("Choose a member first.");
    await act(
      AssignOwner,
      { id, memberId, reason: values.optional("reason") },
      { refetchQueries: [Ownerless], awaitRefetchQueries: true },
    );
  }
  return (
    <FormModal title={`Choose an owner for ${name}`} verb="Make them the owner" onSend={assign} onClose={onClose}>
      <p>They will decide who is in it, and so who reads what was shared with it. Its members are told.</p>
      <div className="candidates" role="radiogroup" aria-label="Members">
        <PagedList
          query={query}
          page={query.data?.ownerlessGroup?.candidates}
          className="rows"
          empty={<p className="muted">There is nobody to choose.</p>}
        >
          {(person) => (
            <PersonRow key={person.id} person={person} detail={person.suspendedReason && "suspended"}>
              <input
                type="radio"
                name="memberId"
                aria-label={person.displayName}
                disabled={Boolean(person.suspendedReason)}
                onChange={() => setMemberId(person.id)}
              />
            </PersonRow>
          )}
        </PagedList>
      </div>
      <LongField name="reason" label="Reason" hint="Optional. It goes into the audit log." />
    </FormModal>
  );
}
