import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import type { PictureFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { type Closable, Modal } from "../ui/Modal";

export default function PictureDialog({
  pictures,
  first,
  onClose,
}: { pictures: PictureFragment[]; first: number } & Closable) {
  const [chosen, setIndex] = useState(first);
  const index = Math.min(chosen, pictures.length - 1); // an edit may have taken some away
  const { url, alt, width, height } = pictures[index]!;
  const turn = (by: number) => setIndex((index + by + pictures.length) % pictures.length);
  return (
    <Modal
      title={pictures.length > 1 ? `Picture ${index + 1} of ${pictures.length}` : "Picture"}
      wide
      onClose={onClose}
    >
      <img className="whole-picture" src={url} alt={alt ?? "A picture"} {...{ width, height }} />
      {alt && (
        <p className="muted" aria-hidden>
          {alt}
        </p>
      )}
      {pictures.length > 1 && (
        <div className="actions">
          <Button icon={ChevronLeft} onClick={() => turn(-1)}>
            Previous
          </Button>
          <Button icon={ChevronRight} onClick={() => turn(1)}>
            Next
          </Button>
        </div>
      )}
    </Modal>
  );
}
