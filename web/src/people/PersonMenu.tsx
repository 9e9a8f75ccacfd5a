import { Ban, Flag, ShieldAlert } from "lucide-react";
import ReportDialog from "../admin/ReportDialog";
import { LiftSuspension, SuspendDialog } from "../admin/SuspendDialog";
import { useAct } from "../api/useAct";
import type { ProfileFragment } from "../generated/graphql";
import { useMe } from "../shell/useMe";
import { Menu, MenuItem } from "../ui/Menu";
import { useDialog } from "../ui/useDialog";
import BlockDialog from "./BlockDialog";
import { MuteChoice } from "./MuteChoice";
import { relist, Unblock } from "./shuns";

export function PersonMenu({ person }: { person: ProfileFragment }) {
  const [act, me, [dialog, open]] = [useAct(), useMe(), useDialog()];
  const { id } = person;
  return (
    <>
      <Menu label={`More about ${person.displayName}`} className="button plain">
        <MuteChoice person={person} />
        {person.viewerBlocks ? (
          <MenuItem icon={Ban} action={() => act(Unblock, { id }, relist)}>
            Unblock
          </MenuItem>
        ) : (
          <MenuItem icon={Ban} action={() => open(BlockDialog, { person })}>
            Block…
          </MenuItem>
        )}
        <MenuItem icon={Flag} action={() => open(ReportDialog, { what: "person", id })}>
          Report…
        </MenuItem>
        {me?.isAdmin &&
          (person.suspendedReason ? (
            <MenuItem icon={ShieldAlert} action={() => act(LiftSuspension, { id })}>
              Lift the suspension
            </MenuItem>
          ) : (
            <MenuItem icon={ShieldAlert} action={() => open(SuspendDialog, { person })}>
              Suspend…
            </MenuItem>
          ))}
      </Menu>
      {dialog}
    </>
  );
}
