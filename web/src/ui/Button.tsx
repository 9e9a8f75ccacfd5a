import type { LucideIcon } from "lucide-react";
import { type ComponentProps, useTransition } from "react";
import { reportFailure } from "./toast";

interface Props extends ComponentProps<"button"> {
  look?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  /** Work to do on a click. The button waits for it, and reports its failure. */
  action?: () => Promise<unknown>;
  busy?: boolean;
}

export function Button({
  look = "plain",
  icon: Icon,
  action,
  busy,
  className = "",
  children,
  onClick,
  ...rest
}: Props) {
  const [isWorking, startWork] = useTransition();
  const isBusy = busy || isWorking;
  return (
    <button
      type="button"
      className={`button ${look} ${className}`}
      // A button that became disabled would lose the keyboard's focus.
      aria-disabled={isBusy || undefined}
      onClick={(event) => {
        if (isBusy) return event.preventDefault();
        onClick?.(event);
        if (action) startWork(async () => void (await action().catch(reportFailure)));
      }}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}
