import type { Session } from "./session";

export function signedFetch(session: Session): typeof fetch {
  return async (input, init) => {
    for (let tries = 1; ; tries++) {
      const token = session.tokens?.token;
      const headers = new Headers(init?.headers);
      if (token) headers.set("Authorization", `Bearer ${token}`);
      const response = await fetch(input, { ...init, headers });
      const waitSeconds = Number(response.headers.get("Retry-After"));
      if (tries < 5 && response.status === 401 && token) {
        await session.refresh(token);
      } else if (tries < 5 && response.status === 429 && waitSeconds <= 5) {
        await new Promise((resolve) => setTimeout(resolve, waitSeconds * 1000));
      } else {
        return response;
      }
    }
  };
}
