import { type ComponentProps, createContext, type ReactNode, use, useState } from "react";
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

export const FormState = createContext<{ isSending: boolean; problem?: Problem }>({ isSending: false });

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
