import "./audience.css";
import { Combobox } from "@base-ui/react/combobox";
import { Check, Users, X } from "lucide-react";
import { useState } from "react";
import { problemOf } from "../api/problem";
import { useUserId } from "../api/session";
import { Avatar } from "../people/Person";
import { isSameParty, type Party } from "./choice";
import { type Suggestions, useParties } from "./useParties";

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
  const userId = useUserId();
  const { sections, isSettled, error } = useParties(input, withGroups, withMe ? null : userId);
  return (
    <Combobox.Root
      multiple
      autoHighlight
      items={sections}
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
              {party.kind === "group" && party.detail && <small>{party.detail}</small>}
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
              {({ heading, items }: Suggestions) => (
                <Combobox.Group key={heading} items={items} className="option-group">
                  <Combobox.GroupLabel render={<small />}>{heading}</Combobox.GroupLabel>
                  <Combobox.Collection>
                    {(party: Party) => <Option key={party.kind + party.id} party={party} />}
                  </Combobox.Collection>
                </Combobox.Group>
              )}
            </Combobox.List>
          </Combobox.Popup>
        </Combobox.Positioner>
      </Combobox.Portal>
    </Combobox.Root>
  );
}

function Option({ party }: { party: Party }) {
  return (
    <Combobox.Item value={party} className="option">
      <Emblem party={party} />
      <bdi>{party.name}</bdi>
      <small className="grow">{party.kind === "group" ? party.detail : `@${party.person.userName}`}</small>
      <Combobox.ItemIndicator render={<Check />} />
    </Combobox.Item>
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
