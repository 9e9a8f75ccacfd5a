import { currentSession, refreshSession } from "./session";

const maxTries = 4;
const longestWaitSeconds = 3;

/** The token of one person. A request that they began must never go out as whoever signed in next. */
export function tokenOf(userId: string | undefined) {
  const session = currentSession();
  if (session?.user.id !== userId) throw new Error("You are no longer signed in.");
  return session?.token;
}

/** A fetch that signs requests. The server runs nothing that it answers with 401 or 429, so those are sent again. */
export function fetchAs(userId: string | undefined): typeof fetch {
  return async (input, init) => {
    for (let tries = 1; ; tries++) {
      const token = tokenOf(userId);
      const headers = new Headers(init?.headers);
      if (token) headers.set("Authorization", `Bearer ${token}`);
      const response = await fetch(input, { ...init, headers });
      const waitSeconds = Number(response.headers.get("Retry-After"));
      if (tries < maxTries && response.status === 401 && token) {
        await refreshSession(token);
      } else if (tries < maxTries && response.status === 429 && waitSeconds <= longestWaitSeconds) {
        await new Promise((resolve) => setTimeout(resolve, waitSeconds * 1000));
      } else {
        return response;
      }
    }
  };
}
