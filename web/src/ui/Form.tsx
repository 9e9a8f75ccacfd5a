import { type ComponentProps, createContext, type ReactNode, use, useId, useState } from "react";
import { type Problem, problemOf } from "../api/problem";
import { Button } from "./Button";

/** What was entered, by the fields' names. */
export class Values {
  constructor(private readonly data: FormData) {}
  text(name: string) {
    const value = this.data.get(name);
    return typeof value === "string" ? value : "";
  }
  optional(name: string) {
    return this.text(name).trim() || null;
  }
  words(name: string) {
    return this.text(name)
      .split(/[\s,，、]+/)
      .filter(Boolean);
  }
  isOn(name: string) {
    return this.data.has(name);
  }
}

const FormState = createContext<{ isSending: boolean; problem?: Problem }>({ isSending: false });

interface FormProps extends Omit<ComponentProps<"form">, "onSubmit"> {
  onSend: (values: Values, form: HTMLFormElement) => Promise<unknown>;
}

/** A form that keeps what was typed when the server refuses it, and says why. */
export function Form({ onSend, className = "form", ...rest }: FormProps) {
  const [state, setState] = useState<{ isSending: boolean; problem?: Problem }>({ isSending: false });
  async function send(form: HTMLFormElement, submitter: HTMLElement | null) {
    setState({ isSending: true });
    try {
      await onSend(new Values(new FormData(form, submitter)), form);
      setState({ isSending: false });
    } catch (error) {
      const problem = problemOf(error);
      setState({ isSending: false, problem });
      const blamed = form.elements.namedItem(problem.field ?? "");
      if (blamed instanceof HTMLElement) blamed.focus();
    }
  }
  return (
    <FormState value={state}>
      <form
        className={className}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation(); // React would pass it from a dialog to a form that holds the dialog
          if (!state.isSending) void send(event.currentTarget, event.nativeEvent.submitter);
        }}
        {...rest}
      />
    </FormState>
  );
}

export function Submit({ busy, ...rest }: ComponentProps<typeof Button>) {
  const { isSending } = use(FormState);
  return <Button type="submit" look="primary" busy={busy || isSending} {...rest} />;
}

export function FormProblem() {
  const { problem } = use(FormState);
  return (
    problem && (
      <p className="note failure" role="alert">
        {problem.message}
      </p>
    )
  );
}

/** The foot of a form: what went wrong, then its buttons. */
export function Actions({ children }: { children: ReactNode }) {
  return (
    <>
      <FormProblem />
      <div className="actions">{children}</div>
    </>
  );
}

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
