import "./audience.css";
import { ChevronDown, Globe, Lock, Users } from "lucide-react";
import { lazy, Suspense, useId, useState } from "react";
import { Loading } from "../ui/states";
import { type Above, type Choice, hasOwnList, isPublic, listed } from "./choice";
import { originAbove, whoEdits, whoSees } from "./sentences";

const AudiencePicker = lazy(() => import("./AudiencePicker"));

export interface PickerProps {
  choice: Choice;
  above?: Above;
  onChange: (choice: Choice) => void;
}

/** Says in plain words who will see and edit a tweet, and opens to change that. */
export function AudienceField({ startsOpen = false, ...picker }: PickerProps & { startsOpen?: boolean }) {
  const { choice, above } = picker;
  const [isOpen, setOpen] = useState(startsOpen);
  const id = useId();
  const isForAll = isPublic(choice, above);
  const Icon = isForAll ? Globe : !hasOwnList(choice.view) || listed(choice.view).length > 0 ? Users : Lock;
  return (
    <div className={isForAll ? "audience" : "audience limited"}>
      <div className="audience-summary">
        <Icon />
        <p id={id} role="status">
          <strong>{whoSees(choice, above)}</strong> {choice.view.mode === "inherit" && originAbove(above)}{" "}
          {whoEdits(choice, above)}
        </p>
        <button type="button" aria-expanded={isOpen} aria-describedby={id} onClick={() => setOpen(!isOpen)}>
          Audience
          <ChevronDown />
        </button>
      </div>
      {isOpen && (
        <Suspense fallback={<Loading />}>
          <AudiencePicker {...picker} />
        </Suspense>
      )}
    </div>
  );
}
