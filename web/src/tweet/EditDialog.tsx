import { useState } from "react";
import { problemOf } from "../api/problem";
import { useUserId } from "../api/session";
import { useAct } from "../api/useAct";
import { DetailFields, detailsOf } from "../compose/DetailFields";
import { AddPictures, PictureEditor, usePictures } from "../compose/pictures";
import type { EditableFragment } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Field, LongField } from "../ui/fields";
import { Actions, Form, Submit, type Values } from "../ui/Form";
import { type Closable, Modal } from "../ui/Modal";
import { Missing, Pending } from "../ui/states";
import { EditedBy } from "./EditedBy";
import { Edit, useTweetToEdit } from "./editing";

export default function EditDialog({ id, onClose }: { id: string } & Closable) {
  const query = useTweetToEdit(id);
  const tweet = query.data?.tweet;
  return (
    <Modal title="Edit the tweet" onClose={onClose}>
      {tweet === undefined && <Pending query={query} />}
      {tweet === null && <Missing what="tweet" />}
      {tweet && <Editor latest={tweet} reread={query.refetch} onClose={onClose} />}
    </Modal>
  );
}

function Editor({ latest, reread, onClose }: { latest: EditableFragment; reread: () => Promise<unknown> } & Closable) {
  const [first] = useState(latest);
  const [act, pictures] = [useAct(), usePictures(first.images)];
  const isMine = first.author.id === useUserId();
  async function save(values: Values) {
    const input = {
      ...detailsOf(values),
      title: values.optional("title"),
      content: values.text("content"),
      imageIds: isMine ? await pictures.save() : undefined,
    };
    try {
      await act(Edit, { id: first.id, input, version: latest.version });
    } catch (error) {
      if (problemOf(error).code !== "CONFLICT") throw error;
      await reread();
      throw new Error("Someone edited it meanwhile. Their text is above; saving again replaces it with yours.", {
        cause: error,
      });
    }
    onClose();
  }
  return (
    <Form onSend={save}>
      {!isMine && <p className="note">{first.author.displayName} is told of your edit, and can undo it.</p>}
      {latest.version !== first.version && <blockquote className="prose">{latest.content}</blockquote>}
      <EditedBy tweet={latest} />
      <Field name="title" label="Title" initial={first.title} />
      <LongField name="content" label="Text" initial={first.content} autoFocus />
      <DetailFields initial={first} />
      {isMine && <PictureEditor pictures={pictures} />}
      <Actions>
        {isMine && <AddPictures pictures={pictures} />}
        <Button onClick={onClose}>Cancel</Button>
        <Submit busy={pictures.isUploading}>Save</Submit>
      </Actions>
    </Form>
  );
}
