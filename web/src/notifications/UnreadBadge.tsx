import { useQuery, useSubscription } from "@apollo/client/react";
import { useThrottledCallback } from "use-debounce";
import { graphql } from "../generated";

export const Unread = graphql(`
  query Unread {
    unreadNotificationCount
  }
`);
export const NotificationAdded = graphql(`
  subscription NotificationAdded {
    notificationAdded {
      id
    }
  }
`);

export function UnreadBadge() {
  const { data, refetch } = useQuery(Unread);
  const recount = useThrottledCallback(() => void refetch().catch(() => undefined), 1000); // the old count stays
  useSubscription(NotificationAdded, { onData: recount, ignoreResults: true, fetchPolicy: "no-cache" });
  const count = data?.unreadNotificationCount;
  if (!count) return null;
  return (
    <span className="badge">
      {count > 99 ? "99+" : count}
      <span className="unseen"> unread</span>
    </span>
  );
}
