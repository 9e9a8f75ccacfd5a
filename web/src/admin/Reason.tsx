import type { ApolloCache } from "@apollo/client";
import { LongField } from "../ui/fields";

export function Reason() {
  return (
    <LongField name="reason" label="Reason" hint="The person is told it, and it goes into the audit log." required />
  );
}

/** Each sanction closes reports. */
export const rereadReports = { update: (cache: ApolloCache) => cache.evict({ fieldName: "reports" }) };
