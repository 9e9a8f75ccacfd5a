import { HttpLink } from "@apollo/client";
import { BatchHttpLink } from "@apollo/client/link/batch-http";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { signedFetch } from "./fetch";
import type { Session } from "./session";

export function batchLink(session: Session) {
  return new BatchHttpLink({ uri: session.uri, fetch: signedFetch(session), batchMax: 20 });
}

export function persistedLink(session: Session, useGETForHashedQueries = true) {
  const http = new HttpLink({ uri: session.uri, fetch: signedFetch(session) });
  return new PersistedQueryLink({ sha256, useGETForHashedQueries }).concat(http);
}

async function sha256(text: string) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
