import { forget } from "../api/cache";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { FateOfReplies } from "../tweet/FateOfReplies";
import type { Values } from "../ui/Form";
import { type Closable, FormModal } from "../ui/Modal";
import { Reason } from "./Reason";

const TakeDown = graphql(`
  mutation TakeDown($id: ID!, $reason: String!) {
    takeDownTweet(id: $id, reason: $reason)
  }
`);

export default function TakeDownDialog({ id, onClose }: { id: string } & Closable) {
  const act = useAct();
  const takeDown = (values: Values) =>
    act(TakeDown, { id, reason: values.text("reason") }, { update: (cache) => forget(cache, "Tweet", id) });
  return (
    <FormModal title="Take this tweet down?" verb="Take down" danger onSend={takeDown} onClose={onClose}>
      <FateOfReplies />
      <Reason />
    </FormModal>
  );
}
