import { lazy, Suspense, useState } from "react";
import type { PictureFragment } from "../generated/graphql";

const PictureDialog = lazy(() => import("./PictureDialog"));

export function Pictures({ pictures, onBroken }: { pictures: PictureFragment[]; onBroken?: () => void }) {
  const [opened, setOpened] = useState<number>();
  if (pictures.length === 0) return null;
  return (
    // React also brings here the errors of the picture in the dialog.
    <div className="pictures" data-count={pictures.length} onError={onBroken}>
      {pictures.map(({ id, url, thumbnailUrl, alt, width, height }, index) => (
        <button key={id} type="button" onClick={() => setOpened(index)}>
          <img
            src={pictures.length === 1 ? url : thumbnailUrl}
            alt={alt ?? "A picture"}
            {...{ width, height }}
            loading="lazy"
          />
        </button>
      ))}
      {opened !== undefined && (
        <Suspense>
          <PictureDialog pictures={pictures} first={opened} onClose={() => setOpened(undefined)} />
        </Suspense>
      )}
    </div>
  );
}
