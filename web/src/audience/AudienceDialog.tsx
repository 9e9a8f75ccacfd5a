import { useState } from "react";
import { useAct } from "../api/useAct";
import type { TweetFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Actions, Form, Submit } from "../ui/Form";
import { type Closable, Modal } from "../ui/Modal";
import { Missing, Pending } from "../ui/states";
import { AudienceField } from "./AudienceField";
import { type Above, type Choice, choiceOf, permissionsOf, useAbove } from "./choice";
import { SetAudience, useStoredAudience } from "./stored";

const hidden: Above = { isMine: false, isPublic: false };

export default function AudienceDialog({ tweet: { id, parentTweetId }, onClose }: { tweet: TweetFragment } & Closable) {
  const [act, query] = [useAct(), useStoredAudience(id)];
  const { permissions, parent } = query.data?.tweet ?? {};
  const above = useAbove(parent ?? undefined) ?? (parentTweetId ? hidden : undefined);
  const [changed, setChanged] = useState<Choice>();
  const choice = changed ?? (permissions && choiceOf(permissions));
  return (
    <Modal title="Change the audience" onClose={onClose}>
      {choice ? (
        <Form onSend={() => act(SetAudience, { id, input: permissionsOf(choice) }).then(onClose)}>
          <AudienceField startsOpen choice={choice} above={above} onChange={setChanged} />
          <small>The change holds at once, for this tweet and for every reply that inherits from it.</small>
          <Actions>
            <Button onClick={onClose}>Cancel</Button>
            <Submit>Save</Submit>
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
