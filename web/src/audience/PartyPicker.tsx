import "./audience.css";
import { Combobox } from "@base-ui/react/combobox";
import { Check, Users, X } from "lucide-react";
import { useState } from "react";
import { problemOf } from "../api/problem";
import { useUserId } from "../api/session";
import { Avatar } from "../people/Person";
import { isSameParty, type Party } from "./choice";
import { useParties } from "./useParties";

interface Props {
  label: string;
  value: Party[];
  onChange: (parties: Party[]) => void;
  withGroups?: boolean;
  withMe?: boolean;
}

/** A box that finds people and groups by name, and holds those chosen. */
export function PartyPicker({ label, value, onChange, withGroups = true, withMe = false }: Props) {
  const [input, setInput] = useState("");
  const [{ parties, isSettled, error }, userId] = [useParties(input, withGroups), useUserId()];
  return (
    <Combobox.Root
      multiple
      autoHighlight
      items={parties.filter(({ kind, id }) => withMe || kind === "group" || id !== userId)}
      filter={null}
      value={value}
      onValueChange={(parties, { reason }) => reason === "escape-key" || onChange(parties)}
      inputValue={input}
      onInputValueChange={setInput}
      isItemEqualToValue={isSameParty}
      itemToStringLabel={(party: Party) => party.name}
    >
      <Combobox.InputGroup className="parties">
        <Combobox.Chips className="chips" aria-label={label}>
          {value.map((party) => (
            <Combobox.Chip key={party.kind + party.id} className="chip">
              <Emblem party={party} />
              <bdi>{party.name}</bdi>
              <Combobox.ChipRemove aria-label={`Remove ${party.name}`}>
                <X />
              </Combobox.ChipRemove>
            </Combobox.Chip>
          ))}
          <Combobox.Input
            aria-label={label}
            placeholder={withGroups ? "Add people or groups" : "Type a name"}
            // Enter picks a name. It must never post a tweet whose list is half made.
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
        </Combobox.Chips>
      </Combobox.InputGroup>
      <Combobox.Portal>
        <Combobox.Positioner className="floating" sideOffset={4} align="start">
          <Combobox.Popup className="popup party-options">
            <Combobox.Empty>
              <p className="muted">
                {error
                  ? problemOf(error).message
                  : !isSettled
                    ? "Looking…"
                    : input
                      ? "Nothing has that name."
                      : "Type a name."}
              </p>
            </Combobox.Empty>
            <Combobox.List aria-label="Suggestions">
              {(party: Party) => (
                <Combobox.Item key={party.kind + party.id} value={party} className="option">
                  <Emblem party={party} />
                  <bdi>{party.name}</bdi>
                  <small className="grow">{party.kind === "group" ? "Group" : `@${party.person.userName}`}</small>
                  <Combobox.ItemIndicator render={<Check />} />
                </Combobox.Item>
              )}
            </Combobox.List>
          </Combobox.Popup>
        </Combobox.Positioner>
      </Combobox.Portal>
    </Combobox.Root>
  );
}

function Emblem({ party }: { party: Party }) {
  return party.kind === "person" ? (
    <Avatar person={party.person} size="small" />
  ) : (
    <span className="avatar small group">
      <Users />
    </span>
  );
}
