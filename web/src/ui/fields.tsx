import { type ComponentProps, type ReactNode, use, useId } from "react";
import { FormState } from "./Form";

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  initial?: string | null;
}

function Labelled({ name, label, hint, control }: FieldProps & { control: (props: object) => ReactNode }) {
  const id = useId();
  const isBlamed = use(FormState).problem?.field === name;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, name, "aria-invalid": isBlamed || undefined, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Field({ name, label, hint, initial, ...rest }: FieldProps & ComponentProps<"input">) {
  return (
    <Labelled
      {...{ name, label, hint }}
      control={(props) => <input defaultValue={initial ?? ""} {...props} {...rest} />}
    />
  );
}

export function LongField({ name, label, hint, initial, ...rest }: FieldProps & ComponentProps<"textarea">) {
  return (
    <Labelled
      {...{ name, label, hint }}
      control={(props) => <textarea dir="auto" defaultValue={initial ?? ""} {...props} {...rest} />}
    />
  );
}

export function SelectField({ initial, options, ...field }: FieldProps & { options: Record<string, string> }) {
  return (
    <Labelled
      {...field}
      control={(props) => (
        <select defaultValue={initial ?? undefined} {...props}>
          {Object.entries(options).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    />
  );
}

export function Check({ label, hint, ...rest }: { label: string; hint?: string } & ComponentProps<"input">) {
  return (
    <label className="check">
      <input type="checkbox" {...rest} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}
