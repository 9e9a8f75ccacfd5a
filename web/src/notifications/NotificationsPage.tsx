import "./notifications.css";
import { useQuery, useSubscription } from "@apollo/client/react";
import { Bell, CheckCheck } from "lucide-react";
import { useThrottledCallback } from "use-debounce";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import type { NotificationsQuery } from "../generated/graphql";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { PagedList } from "../ui/PagedList";
import { Empty } from "../ui/states";
import { NotificationLine } from "./NotificationLine";
import { NotificationAdded, Unread } from "./UnreadBadge";

const Notifications = graphql(`
  query Notifications($after: String) {
    notifications(after: $after) {
      nodes {
        ...Notification
      }
      hasNextPage
      endCursor
    }
  }
`);
const ReadAll = graphql(`
  mutation ReadAll {
    markAllNotificationsRead
  }
`);

/** Replaces the first page, and keeps the later ones if they still join on to it. */
function withNewTop({ notifications: old }: NotificationsQuery, { notifications: top }: NotificationsQuery) {
  const joint = old.nodes.findIndex(({ id }) => id === top.nodes.at(-1)?.id);
  if (joint < 0 || !top.hasNextPage) return { notifications: top };
  const rest = old.nodes.slice(joint + 1).filter((node) => !top.nodes.some(({ id }) => id === node.id));
  return { notifications: { ...old, nodes: [...top.nodes, ...rest] } };
}

export default function NotificationsPage() {
  const act = useAct();
  const query = useQuery(Notifications, { fetchPolicy: "cache-and-network", nextFetchPolicy: "cache-first" });
  const reread = useThrottledCallback(() => {
    query
      .fetchMore({ updateQuery: (old, { fetchMoreResult }) => withNewTop(old, fetchMoreResult) })
      .catch(() => undefined); // what is shown stays
  }, 1000);
  useSubscription(NotificationAdded, { onData: reread, ignoreResults: true, fetchPolicy: "no-cache" });
  const hasUnread = Boolean(useQuery(Unread).data?.unreadNotificationCount);
  const readAll = () => act(ReadAll, {}, { refetchQueries: [Unread, Notifications] });
  const empty = (
    <Empty icon={Bell} title="Nothing yet">
      Replies, mentions, likes and new followers are listed here.
    </Empty>
  );
  return (
    <Page
      title="Notifications"
      tools={
        hasUnread && (
          <Button icon={CheckCheck} action={readAll}>
            Mark all as read
          </Button>
        )
      }
    >
      <PagedList query={query} page={query.data?.notifications} empty={empty}>
        {(notification) => <NotificationLine key={notification.id} notification={notification} />}
      </PagedList>
    </Page>
  );
}
