import { Field } from "../ui/fields";

export function NewPassword({ name = "newPassword", label = "New password" }) {
  return (
    <Field {...{ name, label }} type="password" hint="At least 8 characters." autoComplete="new-password" required />
  );
}
