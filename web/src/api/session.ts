import { ApolloClient, HttpLink, InMemoryCache } from "@apollo/client";
import { useSyncExternalStore } from "react";
import { graphql } from "../generated";
import type { SessionFragment } from "../generated/graphql";
import { problemOf } from "./problem";

graphql(`
  fragment Session on AuthPayload {
    token
    refreshToken
    user {
      id
    }
  }
`);

const Refresh = graphql(`
  mutation Refresh($refreshToken: String!) {
    refreshSignIn(refreshToken: $refreshToken) {
      ...Session
    }
  }
`);

const storageKey = "pharos.session";
const changes = new EventTarget();

/** Storage is read each time, because another tab may have refreshed the tokens or signed out. */
export function currentSession(): SessionFragment | null {
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey) ?? "null") as Partial<SessionFragment> | null;
    return stored?.token && stored.refreshToken && stored.user?.id ? (stored as SessionFragment) : null;
  } catch {
    return null; // storage that is damaged or shut counts as signed out
  }
}

export function setSession(session: SessionFragment | null) {
  if (session) localStorage.setItem(storageKey, JSON.stringify(session));
  else localStorage.removeItem(storageKey);
  changes.dispatchEvent(new Event("change"));
}

function subscribe(notify: () => void) {
  const listening = new AbortController();
  changes.addEventListener("change", notify, { signal: listening.signal });
  window.addEventListener("storage", notify, { signal: listening.signal });
  return () => listening.abort();
}

/** The id of whoever is signed in, in any tab. */
export function useUserId() {
  return useSyncExternalStore(subscribe, () => currentSession()?.user.id);
}

const anonymous = new ApolloClient({ link: new HttpLink({ uri: "/graphql" }), cache: new InMemoryCache() });
let refreshing: Promise<void> | undefined;
let replacing: Promise<void> | undefined;

/** Replaces a token that the server refused, or signs out if the sign-in has ended. Callers share one request. */
export function refreshSession(refusedToken: string) {
  return (refreshing ??= trade(refusedToken).finally(() => (refreshing = undefined)));
}

/** Runs a mutation that ends the present tokens and gives new ones. A refresh meanwhile would sign the person out. */
export async function replaceSession(mutate: () => Promise<SessionFragment>) {
  replacing = mutate().then(setSession);
  await replacing;
}

async function trade(refusedToken: string) {
  const session = currentSession();
  if (session?.token !== refusedToken) return;
  let next: SessionFragment | null = null;
  try {
    const variables = { refreshToken: session.refreshToken };
    const { data } = await anonymous.mutate({ mutation: Refresh, variables, fetchPolicy: "no-cache" });
    next = data?.refreshSignIn ?? null;
  } catch (error) {
    if (problemOf(error).code !== "UNAUTHENTICATED") throw error;
  }
  if (!next) await replacing?.catch(() => undefined);
  if (currentSession()?.token === refusedToken) setSession(next);
}
