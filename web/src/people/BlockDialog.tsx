import { useState } from "react";
import ReportDialog from "../admin/ReportDialog";
import { useAct } from "../api/useAct";
import type { PersonFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { type Closable, FormModal, Modal } from "../ui/Modal";
import { Block, relist } from "./shuns";

interface Props extends Closable {
  person: PersonFragment;
  /** The tweet that the reader was looking at. The block takes it off the screen, so this offers to report it. */
  tweetId?: string;
}

export default function BlockDialog({ person: { id, displayName }, tweetId, onClose }: Props) {
  const act = useAct();
  const [step, setStep] = useState<"blocked" | "reporting">();
  if (tweetId && step === "reporting") return <ReportDialog what="tweet" id={tweetId} onClose={onClose} />;
  if (step)
    return (
      <Modal title={`${displayName} is blocked`} onClose={onClose}>
        <p>You no longer see the tweet, but you can still report it to the administrators.</p>
        <div className="actions">
          <Button onClick={() => setStep("reporting")}>Report the tweet…</Button>
          <Button look="primary" onClick={onClose}>
            Done
          </Button>
        </div>
      </Modal>
    );
  return (
    <FormModal
      title={`Block ${displayName}?`}
      verb="Block"
      danger
      onSend={() => act(Block, { id }, relist)}
      onDone={tweetId ? () => setStep("blocked") : onClose}
      onClose={onClose}
    >
      <ul className="points">
        <li>Neither of you sees the other’s tweets while signed in, and any follows between you end.</li>
        <li>Neither of you can reply or edit in a conversation that the other began.</li>
        <li>Their replies in your conversations are hidden from everyone but them, until you unblock them.</li>
        <li>Neither of you can add the other to a group, and their groups leave your lists.</li>
      </ul>
      <small>They are not notified, but can tell. Public tweets can still be read signed out.</small>
    </FormModal>
  );
}
