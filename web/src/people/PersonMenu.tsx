import { Ban, Flag, ShieldAlert, Volume2, VolumeX } from "lucide-react";
import ReportDialog from "../admin/ReportDialog";
import { LiftSuspension, SuspendDialog } from "../admin/SuspendDialog";
import { useAct } from "../api/useAct";
import type { ProfileFragment } from "../generated/graphql";
import { useMe } from "../shell/useMe";
import { Menu, MenuItem } from "../ui/Menu";
import { type Closable, FormModal } from "../ui/Modal";
import { useDialog } from "../ui/useDialog";
import { Block, Mute, Unblock, Unmute } from "./shuns";

const relist = { refetchQueries: "active" } as const;

export function PersonMenu({ person }: { person: ProfileFragment }) {
  const [act, me, [dialog, open]] = [useAct(), useMe(), useDialog()];
  const { id } = person;
  return (
    <>
      <Menu label={`More about ${person.displayName}`} className="button plain">
        {person.viewerMutes ? (
          <MenuItem icon={Volume2} action={() => act(Unmute, { id })}>
            Unmute
          </MenuItem>
        ) : (
          <MenuItem icon={VolumeX} action={() => act(Mute, { id })}>
            Mute
          </MenuItem>
        )}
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

function BlockDialog({ person, onClose }: { person: ProfileFragment } & Closable) {
  const act = useAct();
  return (
    <FormModal
      title={`Block ${person.displayName}?`}
      verb="Block"
      danger
      onClose={onClose}
      onSend={() => act(Block, { id: person.id }, relist)}
    >
      <p>Neither of you will see the other’s tweets while signed in, and any follows between you end.</p>
    </FormModal>
  );
}
