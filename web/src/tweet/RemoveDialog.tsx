import { forget } from "../api/cache";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { type Closable, FormModal } from "../ui/Modal";
import { FateOfReplies } from "./FateOfReplies";

const Remove = graphql(`
  mutation Remove($id: ID!) {
    removeTweet(id: $id)
  }
`);

export default function RemoveDialog({ id, onClose }: { id: string } & Closable) {
  const act = useAct();
  const remove = () => act(Remove, { id }, { update: (cache) => forget(cache, "Tweet", id) });
  return (
    <FormModal title="Delete this tweet?" verb="Delete" danger onSend={remove} onClose={onClose}>
      <p>It goes with its pictures and earlier versions. This cannot be undone.</p>
      <FateOfReplies />
    </FormModal>
  );
}
