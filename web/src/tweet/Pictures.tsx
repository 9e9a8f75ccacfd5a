import { lazy } from "react";
import type { PictureFragment } from "../generated/graphql";
import { useDialog } from "../ui/useDialog";

const PictureDialog = lazy(() => import("./PictureDialog"));

export function Pictures({ pictures }: { pictures: PictureFragment[] }) {
  const [dialog, open] = useDialog();
  if (pictures.length === 0) return null;
  return (
    <div className="pictures" data-count={pictures.length}>
      {pictures.map(({ id, url, thumbnailUrl, alt, width, height }, first) => (
        <button key={id} type="button" onClick={() => open(PictureDialog, { pictures, first })}>
          <img
            src={pictures.length === 1 ? url : thumbnailUrl}
            alt={alt ?? "A picture"}
            {...{ width, height }}
            loading="lazy"
          />
        </button>
      ))}
      {dialog}
    </div>
  );
}
