import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { PersonFragment } from "../generated/graphql";
import type { Values } from "../ui/Form";
import { type Closable, FormModal } from "../ui/Modal";
import { Reason, rereadReports } from "./Reason";

const Suspend = graphql(`
  mutation Suspend($id: ID!, $reason: String!) {
    suspendUser(id: $id, reason: $reason) {
      id
      suspendedReason
    }
  }
`);
export const LiftSuspension = graphql(`
  mutation LiftSuspension($id: ID!) {
    liftSuspension(id: $id) {
      id
      suspendedReason
    }
  }
`);

export function SuspendDialog({
  person,
  isDeleted,
  onClose,
}: { person: PersonFragment; isDeleted?: boolean } & Closable) {
  const act = useAct();
  const suspend = (values: Values) => act(Suspend, { id: person.id, reason: values.text("reason") }, rereadReports);
  return (
    <FormModal title={`Suspend ${person.displayName}?`} verb="Suspend" danger onSend={suspend} onClose={onClose}>
      <p>
        {isDeleted
          ? "The account is deleted already. Its name and e-mail address cannot be used again for a year."
          : "They are signed out at once, and cannot sign in until this is lifted. Their tweets stay, but are not recommended."}
      </p>
      <Reason />
    </FormModal>
  );
}
