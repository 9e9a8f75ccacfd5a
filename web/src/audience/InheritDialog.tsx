import { Button } from "../ui/Button";
import { Actions, Form, Submit } from "../ui/Form";
import { type Closable, Modal } from "../ui/Modal";
import { Missing, Pending } from "../ui/states";
import { choiceOf, unseenAbove, useAbove } from "./choice";
import { RepliesStayPrivate } from "./RepliesStayPrivate";
import { originAbove, whoWillInherit } from "./sentences";
import { useSaveAudience, useStoredAudience } from "./stored";

/** Has a reply give up the audience that it kept. Its editors stay as they are. */
export default function InheritDialog({ id, onClose }: { id: string } & Closable) {
  const [query, save] = [useStoredAudience(id), useSaveAudience(id)];
  const { permissions, parent, replyCount } = query.data?.tweet ?? {};
  const above = useAbove(parent) ?? unseenAbove;
  const stored = permissions && choiceOf(permissions);
  return (
    <Modal title="Let your reply inherit again?" onClose={onClose}>
      {stored ? (
        <Form onSend={() => save({ ...stored, view: { mode: "inherit", parties: [] } }).then(onClose)}>
          <p>
            <strong>{whoWillInherit(above)}</strong> {originAbove(above)} The audience that it kept cannot be brought
            back.
          </p>
          {above.isPublic && Boolean(replyCount) && <RepliesStayPrivate />}
          <Actions>
            <Button onClick={onClose}>Cancel</Button>
            <Submit>{above.isPublic ? "Make it public" : "Let it inherit"}</Submit>
          </Actions>
        </Form>
      ) : query.data ? (
        <Missing what="tweet" />
      ) : (
        <Pending query={query} />
      )}
    </Modal>
  );
}
