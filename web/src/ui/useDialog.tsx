import { type ComponentType, createContext, type ReactNode, Suspense, useState } from "react";
import type { Closable } from "./Modal";

/** Gives the place for one dialog, and a function that opens a dialog there. */
export function useDialog() {
  const [dialog, setDialog] = useState<ReactNode>();
  function open<Props extends Closable>(Dialog: ComponentType<Props>, props: NoInfer<Omit<Props, "onClose">>) {
    setDialog(
      <Suspense>
        <Dialog {...(props as Props)} onClose={() => setDialog(undefined)} />
      </Suspense>,
    );
  }
  return [dialog, open] as const;
}

/** Opens a dialog above the pages, where it outlives whatever opened it. */
export const LastingDialog = createContext<ReturnType<typeof useDialog>[1] | undefined>(undefined);
