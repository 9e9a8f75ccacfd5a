import { Crown, LogOut, Pencil, Trash2 } from "lucide-react";
import { useUserId } from "../api/session";
import type { GroupFragment } from "../generated/graphql";
import { Menu, MenuItem } from "../ui/Menu";
import { useDialog } from "../ui/useDialog";
import { DeleteDialog, HandOverDialog, RenameDialog } from "./dialogs";
import { LeaveDialog } from "./partings";

export function GroupMenu({ group }: { group: GroupFragment }) {
  const [dialog, open] = useDialog();
  const isMine = group.creator.id === useUserId();
  const canLeave = group.viewerMembership === "DIRECT";
  if (!isMine && !canLeave) return null;
  return (
    <>
      <Menu label="More about this group" className="button plain">
        {isMine && (
          <MenuItem icon={Pencil} action={() => open(RenameDialog, { group })}>
            Rename…
          </MenuItem>
        )}
        {isMine && (
          <MenuItem icon={Crown} action={() => open(HandOverDialog, { group })}>
            Hand over…
          </MenuItem>
        )}
        {canLeave && (
          <MenuItem icon={LogOut} action={() => open(LeaveDialog, { group })}>
            Leave…
          </MenuItem>
        )}
        {isMine && (
          <MenuItem icon={Trash2} action={() => open(DeleteDialog, { group })}>
            Delete…
          </MenuItem>
        )}
      </Menu>
      {dialog}
    </>
  );
}
