import { useState } from "react";
import type { TweetFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Actions, Form, Submit } from "../ui/Form";
import { type Closable, Modal } from "../ui/Modal";
import { Missing, Pending } from "../ui/states";
import { AudienceField } from "./AudienceField";
import { type Choice, choiceOf, isPublic, unseenAbove, useAbove } from "./choice";
import { RepliesStayPrivate } from "./RepliesStayPrivate";
import { useSaveAudience, useStoredAudience } from "./stored";

export default function AudienceDialog({ tweet: { id, parentTweetId }, onClose }: { tweet: TweetFragment } & Closable) {
  const [query, save] = [useStoredAudience(id), useSaveAudience(id)];
  const { permissions, parent, audience, replyCount } = query.data?.tweet ?? {};
  const above = useAbove(parent) ?? (parentTweetId ? unseenAbove : undefined);
  const [changed, setChanged] = useState<Choice>();
  const choice = changed ?? (permissions && choiceOf(permissions));
  const opensReplies = choice && isPublic(choice, above) && audience !== "PUBLIC" && Boolean(replyCount);
  return (
    <Modal title="Change the audience" onClose={onClose}>
      {choice ? (
        <Form onSend={() => save(choice).then(onClose)}>
          <AudienceField startsOpen choice={choice} above={above} onChange={setChanged} />
          <div role="status">
            {opensReplies ? (
              <RepliesStayPrivate />
            ) : (
              <small>The change holds at once, for this tweet and for every reply that inherits from it.</small>
            )}
          </div>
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
