import { Route, Routes } from "react-router";
import { Page, Tabs } from "../ui/Page";
import { Missing } from "../ui/states";
import { AccountSettings } from "./AccountSettings";
import { BlockSettings } from "./BlockSettings";
import { CardSettings } from "./CardSettings";
import { DataSettings } from "./DataSettings";
import { EmailSettings } from "./EmailSettings";
import { ProfileSettings } from "./ProfileSettings";

const links = {
  "/settings": "Profile",
  "/settings/card": "Card",
  "/settings/account": "Sign-in",
  "/settings/email": "E-mail",
  "/settings/blocks": "Blocks",
  "/settings/data": "Your data",
};

export default function SettingsPage() {
  return (
    <Page title="Settings">
      <Tabs label="Settings" links={links} />
      <Routes>
        <Route index element={<ProfileSettings />} />
        <Route path="card" element={<CardSettings />} />
        <Route path="account" element={<AccountSettings />} />
        <Route path="email" element={<EmailSettings />} />
        <Route path="blocks" element={<BlockSettings />} />
        <Route path="data" element={<DataSettings />} />
        <Route path="*" element={<Missing what="page" />} />
      </Routes>
    </Page>
  );
}
