import { Menu as Base } from "@base-ui/react/menu";
import { Ellipsis, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { reportFailure } from "./toast";

interface Props {
  label: string;
  trigger?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Menu({ label, trigger = <Ellipsis />, className = "button quiet", children }: Props) {
  return (
    <Base.Root>
      <Base.Trigger className={className} aria-label={label}>
        {trigger}
      </Base.Trigger>
      <Base.Portal>
        <Base.Positioner className="floating" align="end" sideOffset={4}>
          <Base.Popup className="popup">{children}</Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

export function MenuItem({
  icon: Icon,
  action,
  children,
}: {
  icon?: LucideIcon;
  action: () => unknown;
  children: ReactNode;
}) {
  return (
    <Base.Item className="option" onClick={() => void Promise.resolve(action()).catch(reportFailure)}>
      {Icon && <Icon />}
      {children}
    </Base.Item>
  );
}

export function MenuGroup({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Base.Group className="option-group">
      <Base.GroupLabel render={<small />}>{label}</Base.GroupLabel>
      {children}
    </Base.Group>
  );
}
