import { CloudOff, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { problemOf } from "../api/problem";
import { Button } from "./Button";

export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry: () => unknown }) {
  return (
    <div className="empty" role="alert">
      <CloudOff />
      <strong>That did not load</strong>
      <p>{problemOf(error).message}</p>
      <Button onClick={() => void retry()}>Try again</Button>
    </div>
  );
}

export function Missing({ what }: { what: string }) {
  return (
    <Empty icon={SearchX} title={`This ${what} is not available`}>
      It may not exist, or it may not be shared with you.
    </Empty>
  );
}

export interface Reading {
  error?: unknown;
  refetch: () => Promise<unknown>;
}

/** Stands in for what a query has yet to give. */
export function Pending({ query }: { query: Reading }) {
  // The query reports its own failure, should there be another.
  return query.error ? (
    <Failure error={query.error} retry={() => query.refetch().catch(() => undefined)} />
  ) : (
    <Loading />
  );
}
