import { CornerLeftUp, Globe, History, Lock, type LucideIcon, Users } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button } from "../ui/Button";
import { Check } from "../ui/fields";
import { listOf } from "../ui/words";
import type { PickerProps } from "./AudienceField";
import { type Grant, hasOwnList, listed, type Mode, type Party, personParty } from "./choice";
import { PartyPicker } from "./PartyPicker";
import { answeredLeftOut, editorsLeftOut } from "./sentences";

interface Option {
  mode: Mode;
  icon: LucideIcon;
  label: string;
}

const everyone: Option = { mode: "inherit", icon: Globe, label: "Everyone" };
const asAbove: Option = { mode: "inherit", icon: CornerLeftUp, label: "Same as above" };
const kept: Option = { mode: "kept", icon: History, label: "As it was" };
const chosen: Option = { mode: "chosen", icon: Users, label: "People I choose" };
const onlyMe: Option = { mode: "me", icon: Lock, label: "Only me" };

export default function AudiencePicker({ choice, above, onChange }: PickerProps) {
  const { view, edit } = choice;
  const [editors, answered] = [editorsLeftOut(choice), answeredLeftOut(choice, above)];
  const letSee = (parties: Party[]) =>
    onChange({ ...choice, view: { mode: "chosen", parties: [...listed(view), ...parties] } });
  return (
    <div className="audience-picker">
      <GrantField
        legend="Who can see it"
        options={[...(choice.hasKept ? [kept] : []), above ? asAbove : everyone, chosen, onlyMe]}
        grant={view}
        onChange={(view) => onChange({ ...choice, view })}
      >
        {view.mode === "inherit" && above && !above.isMine && (
          <small>
            The authors above you choose this audience. You are told if they widen it.
            {!above.isPublic && " If they make it public, your reply stays private."}
          </small>
        )}
        {choice.hasKept && view.mode !== "kept" && (
          <small>Once you save this, the audience that it kept cannot be brought back.</small>
        )}
        {view.mode === "chosen" && (
          <Check
            label="Show this list to the people on it"
            hint="Otherwise they learn only that you set it, and which of their own groups it names."
            checked={choice.showsList}
            onChange={({ target }) => onChange({ ...choice, showsList: target.checked })}
          />
        )}
        {hasOwnList(view) && <small>Replies start with the same audience, and follow it if you change it.</small>}
        {answered && (
          <Advice remedy={`Add ${answered.displayName}`} onTake={() => letSee([personParty(answered)])}>
            You are answering {answered.displayName}, whom this list does not name.
          </Advice>
        )}
      </GrantField>
      <GrantField
        legend="Who can edit it"
        options={above ? [onlyMe, chosen, asAbove] : [onlyMe, chosen]}
        // With nothing above, there are no editors to inherit.
        grant={!above && edit.mode === "inherit" ? { ...edit, mode: "me" } : edit}
        onChange={(edit) => onChange({ ...choice, edit })}
      >
        {listed(edit).length > 0 && (
          <small>They change only the text. You are told of each edit, and can undo it.</small>
        )}
        {editors.length > 0 && (
          <Advice remedy="Let them see it" onTake={() => letSee(editors)}>
            Editors must be able to see it, and the list above does not name {listOf(editors.map(({ name }) => name))}.
          </Advice>
        )}
      </GrantField>
    </div>
  );
}

interface GrantProps {
  legend: string;
  options: Option[];
  grant: Grant;
  onChange: (grant: Grant) => void;
  children: ReactNode;
}

function GrantField({ legend, options, grant, onChange, children }: GrantProps) {
  const name = useId();
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className="modes">
        {options.map(({ mode, icon: Icon, label }) => (
          <label key={mode}>
            <input
              type="radio"
              name={name}
              checked={grant.mode === mode}
              onChange={() => onChange({ ...grant, mode })}
            />
            <Icon />
            {label}
          </label>
        ))}
      </div>
      {grant.mode === "chosen" && (
        <PartyPicker
          label={`${legend}: people and groups`}
          value={grant.parties}
          onChange={(parties) => onChange({ ...grant, parties })}
        />
      )}
      {children}
    </fieldset>
  );
}

function Advice({ remedy, onTake, children }: { remedy: string; onTake: () => void; children: ReactNode }) {
  return (
    <div className="note advice">
      <p>{children}</p>
      <Button onClick={onTake}>{remedy}</Button>
    </div>
  );
}
