import { ShieldX } from "lucide-react";
import { Route, Routes } from "react-router";
import { useMe } from "../shell/useMe";
import { Page, Tabs } from "../ui/Page";
import { Empty, Missing } from "../ui/states";
import { Announce } from "./Announce";
import { AuditLog } from "./AuditLog";
import { OwnerlessGroups } from "./OwnerlessGroups";
import { Reports } from "./Reports";

export default function AdminPage() {
  if (useMe()?.isAdmin === false) {
    return (
      <Page title="Moderation">
        <Empty icon={ShieldX} title="This page is for administrators" />
      </Page>
    );
  }
  return (
    <Page title="Moderation" lead="Your view is wider only for reports and ownerless groups.">
      <Tabs
        label="Moderation"
        links={{
          "/admin": "Reports",
          "/admin/groups": "Groups",
          "/admin/log": "Audit log",
          "/admin/announce": "Announce",
        }}
      />
      <Routes>
        <Route index element={<Reports />} />
        <Route path="groups" element={<OwnerlessGroups />} />
        <Route path="log" element={<AuditLog />} />
        <Route path="announce" element={<Announce />} />
        <Route path="*" element={<Missing what="page" />} />
      </Routes>
    </Page>
  );
}
