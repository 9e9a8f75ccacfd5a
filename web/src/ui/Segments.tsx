import { useId } from "react";

interface Props<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: NoInfer<Value>;
  onChange: (value: NoInfer<Value>) => void;
}

/** One choice among a few, side by side. */
export function Segments<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </div>
  );
}
