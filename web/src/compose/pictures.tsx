import { makeVar } from "@apollo/client";
import { useReactiveVar } from "@apollo/client/react";
import { ImagePlus, X } from "lucide-react";
import { useRef, useState } from "react";
import { problemOf } from "../api/problem";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { PictureFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { reportFailure } from "../ui/toast";

export const Upload = graphql(`
  mutation Upload($file: Upload!) {
    uploadImage(file: $file) {
      ...Picture
    }
  }
`);
const Describe = graphql(`
  mutation Describe($id: ID!, $alt: String) {
    setImageAlt(id: $id, alt: $alt) {
      id
      alt
    }
  }
`);

type Pictures = ReturnType<typeof usePictures>;

interface Attached {
  list: PictureFragment[];
  newAlts: Record<string, string>;
  uploading: number;
}

/** Holds pictures outside any component, so that an upload can end after its page has been left. */
export const makeAttachments = (list: PictureFragment[] = []) => makeVar<Attached>({ list, newAlts: {}, uploading: 0 });

/** The pictures of something that is being written, for as long as its form is shown. */
export function usePictures(initial?: PictureFragment[], max?: number) {
  const [attachments] = useState(() => makeAttachments(initial));
  return useAttachments(attachments, max);
}

/** Each picture is uploaded when it is chosen. */
export function useAttachments(attachments: ReturnType<typeof makeAttachments>, max = 9) {
  const act = useAct();
  const { list, newAlts, uploading } = useReactiveVar(attachments);
  const change = (parts: (now: Attached) => Partial<Attached>) =>
    void attachments({ ...attachments(), ...parts(attachments()) });
  const room = max - list.length - uploading;

  async function upload(files: File[]) {
    change((now) => ({ uploading: now.uploading + files.length }));
    // One at a time, they keep their order.
    for (const file of files) {
      try {
        const { uploadImage } = await act(Upload, { file });
        change((now) => ({ list: [...now.list, uploadImage] }));
      } catch (error) {
        reportFailure(new Error(`${file.name}: ${problemOf(error).message}`));
      }
      change((now) => ({ uploading: now.uploading - 1 }));
    }
  }

  return {
    list,
    newAlts,
    uploading,
    isUploading: uploading > 0,
    isFull: room <= 0,
    add(files: FileList) {
      if (files.length > room)
        reportFailure(new Error(`There is room for ${max} at most, so some pictures were left out.`));
      void upload([...files].slice(0, room));
    },
    remove: (...ids: string[]) => change((now) => ({ list: now.list.filter(({ id }) => !ids.includes(id)) })),
    describe: (id: string, alt: string) => change((now) => ({ newAlts: { ...now.newAlts, [id]: alt } })),
    /** Stores the descriptions, and gives the ids. */
    async save() {
      for (const { id } of list) if (id in newAlts) await act(Describe, { id, alt: newAlts[id] });
      return list.map(({ id }) => id);
    },
  };
}

export function PictureEditor({ pictures }: { pictures: Pictures }) {
  if (pictures.list.length + pictures.uploading === 0) return null;
  return (
    <div className="attachments">
      {pictures.list.map(({ id, thumbnailUrl, alt }, index) => (
        <div key={id} className="attachment">
          <img src={thumbnailUrl} alt={`Picture ${index + 1}`} />
          <input
            aria-label={`Description of picture ${index + 1}`}
            placeholder="Describe it"
            defaultValue={pictures.newAlts[id] ?? alt ?? ""}
            onChange={(event) => pictures.describe(id, event.target.value)}
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
          <Button icon={X} aria-label={`Remove picture ${index + 1}`} onClick={() => pictures.remove(id)} />
        </div>
      ))}
      {pictures.isUploading && (
        <div className="attachment waiting" role="status">
          Uploading…
        </div>
      )}
    </div>
  );
}

export function AddPictures({ pictures, label = "Pictures" }: { pictures: Pictures; label?: string }) {
  return <ChoosePictures label={label} multiple disabled={pictures.isFull} onChoose={(files) => pictures.add(files)} />;
}

interface ChooseProps {
  label: string;
  multiple?: boolean;
  disabled?: boolean;
  onChoose: (files: FileList) => void;
}

export function ChoosePictures({ label, multiple, disabled, onChoose }: ChooseProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        look="quiet"
        className="add-pictures"
        icon={ImagePlus}
        disabled={disabled}
        onClick={() => input.current?.click()}
      >
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        accept="image/jpeg,image/png,image/webp,image/gif,image/heic"
        multiple={multiple}
        hidden
        onChange={({ target }) => {
          if (target.files) onChoose(target.files);
          target.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}
