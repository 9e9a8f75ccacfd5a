import { Dialog } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { Actions, Form, Submit, type Values } from "./Form";

export interface Closable {
  onClose: () => void;
}

interface Props extends Closable {
  title: string;
  children: ReactNode;
}

/** A dialog that is open for as long as it is rendered. */
export function Modal({ title, onClose, children, wide = false }: Props & { wide?: boolean }) {
  return (
    // A stray click outside must not lose what was typed.
    <Dialog.Root open onOpenChange={onClose} disablePointerDismissal={!wide}>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup className={wide ? "modal wide" : "modal"}>
          <Dialog.Title>{title}</Dialog.Title>
          {children}
          <Dialog.Close className="button quiet close" aria-label="Close">
            <X />
          </Dialog.Close>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface FormModalProps extends Props {
  verb: string;
  danger?: boolean;
  busy?: boolean;
  onSend: (values: Values) => Promise<unknown>;
  /** What follows, if not closing. */
  onDone?: () => void;
}

/** A dialog that asks something, and closes once it is done. */
export function FormModal({ title, verb, danger, busy, onSend, onClose, onDone = onClose, children }: FormModalProps) {
  return (
    <Modal title={title} onClose={onClose}>
      <Form onSend={(values) => onSend(values).then(onDone)}>
        {children}
        <Actions>
          <Button onClick={onClose}>Cancel</Button>
          <Submit look={danger ? "danger" : "primary"} busy={busy}>
            {verb}
          </Submit>
        </Actions>
      </Form>
    </Modal>
  );
}
