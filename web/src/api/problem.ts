import { CombinedGraphQLErrors, ServerError, ServerParseError } from "@apollo/client";

export interface Problem {
  message: string;
  code?: string;
  /** The input that the server blames. */
  field?: string;
}

const unreachable = "The server cannot be reached. Check your connection, and try again.";

/** Puts anything that was thrown into words for the reader. */
export function problemOf(error: unknown): Problem {
  if (CombinedGraphQLErrors.is(error)) {
    const { message = "", extensions } = error.errors[0] ?? {};
    const { code, field } = (extensions ?? {}) as Omit<Problem, "message">;
    return { message: message.charAt(0).toUpperCase() + message.slice(1).replace(/[^.?!]$/, "$&."), code, field };
  }
  const isNetwork = error instanceof TypeError || ServerError.is(error) || ServerParseError.is(error);
  return { message: error instanceof Error && !isNetwork ? error.message : unreachable };
}
