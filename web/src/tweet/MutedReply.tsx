import { VolumeX } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TweetFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { useOnScreen } from "./useOnScreen";

/** Folds a reply by someone whom the reader mutes. */
export function MutedReply({ tweet, children }: { tweet: TweetFragment; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  const ref = useOnScreen(tweet.id, { counts: false });
  return (
    <>
      <div ref={ref} className="stand-in">
        <VolumeX />
        <p>
          A reply from <bdi>{tweet.author.displayName}</bdi>, whom you mute.
        </p>
        <Button look="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Fold" : "Show"}
        </Button>
      </div>
      {isOpen && children}
    </>
  );
}
