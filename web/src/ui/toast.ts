import { Toast } from "@base-ui/react/toast";
import { problemOf } from "../api/problem";

export const toasts = Toast.createToastManager();

export function tell(title: string) {
  toasts.add({ title });
}

export function reportFailure(error: unknown) {
  toasts.add({ title: problemOf(error).message, type: "failure", timeout: 8000 });
}
