import { Volume2, VolumeX } from "lucide-react";
import type { PersonFragment } from "../generated/graphql";
import { MenuItem } from "../ui/Menu";
import { tell } from "../ui/toast";
import { useMuting } from "./useMuting";

export function MuteChoice({ person }: { person: PersonFragment & { viewerMutes: boolean } }) {
  const { mute, unmute } = useMuting();
  const { id, userName, displayName, viewerMutes } = person;
  async function toggle() {
    await (viewerMutes ? unmute(id) : mute(id));
    tell(viewerMutes ? `${displayName} is no longer muted.` : `${displayName} is muted, and cannot tell.`);
  }
  return (
    <MenuItem icon={viewerMutes ? Volume2 : VolumeX} action={toggle}>
      {viewerMutes ? "Unmute" : "Mute"} @{userName}
    </MenuItem>
  );
}
