import { forget } from "../api/cache";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { type Closable, FormModal } from "../ui/Modal";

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
      <p>Every reply below it goes too. This cannot be undone.</p>
    </FormModal>
  );
}
