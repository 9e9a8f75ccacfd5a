import { Compass } from "lucide-react";
import { lazy } from "react";
import { Link, Navigate, Outlet, Route, Routes, useLocation } from "react-router";
import { useUserId } from "../api/session";
import { HomePage } from "../feed/HomePage";
import { Page } from "../ui/Page";
import { Empty } from "../ui/states";
import { Layout } from "./Layout";

const AdminPage = lazy(() => import("../admin/AdminPage"));
const CardPage = lazy(() => import("../story/CardPage"));
const FootprintPage = lazy(() => import("../story/FootprintPage"));
const ForgotPage = lazy(() => import("../auth/ForgotPage"));
const GroupPage = lazy(() => import("../groups/GroupPage"));
const GroupsPage = lazy(() => import("../groups/GroupsPage"));
const NotificationsPage = lazy(() => import("../notifications/NotificationsPage"));
const ProfilePage = lazy(() => import("../people/ProfilePage"));
const QuestionnairePage = lazy(() => import("../match/QuestionnairePage"));
const ResetPage = lazy(() => import("../auth/ResetPage"));
const RoleModelsPage = lazy(() => import("../match/RoleModelsPage"));
const SavedPage = lazy(() => import("../feed/SavedPage"));
const SearchPage = lazy(() => import("../search/SearchPage"));
const SettingsPage = lazy(() => import("../settings/SettingsPage"));
const SignInPage = lazy(() => import("../auth/SignInPage"));
const SignUpPage = lazy(() => import("../auth/SignUpPage"));
const ThreadPage = lazy(() => import("../tweet/ThreadPage"));
const TrendsPage = lazy(() => import("../search/TrendsPage"));
const VerifyPage = lazy(() => import("../auth/VerifyPage"));

export function Pages() {
  // It stands beside the other feeds, so that the composer above them stays as it is.
  const following = useUserId() ? <HomePage kind="FOLLOWING" /> : <SignedInOnly />;
  return (
    <Routes>
      <Route element={<Layout />}>
        <Route index element={<HomePage kind="RECOMMENDED" />} />
        <Route path="following" element={following} />
        <Route path="latest" element={<HomePage kind="LATEST" />} />
        <Route path="tweet/:id" element={<ThreadPage />} />
        <Route path="people/:userName/*" element={<ProfilePage />} />
        <Route path="card/:slug" element={<CardPage />} />
        <Route path="search" element={<SearchPage />} />
        <Route path="trends" element={<TrendsPage />} />
        <Route path="reset-password" element={<ResetPage />} />
        <Route path="verify-email" element={<VerifyPage />} />
        <Route element={<SignedOutOnly />}>
          <Route path="sign-in" element={<SignInPage />} />
          <Route path="sign-up" element={<SignUpPage />} />
          <Route path="forgot-password" element={<ForgotPage />} />
        </Route>
        <Route element={<SignedInOnly />}>
          <Route path="favourites" element={<SavedPage kind="FAVORITES" />} />
          <Route path="history" element={<SavedPage kind="HISTORY" />} />
          <Route path="notifications" element={<NotificationsPage />} />
          <Route path="groups" element={<GroupsPage />} />
          <Route path="groups/:id" element={<GroupPage />} />
          <Route path="footprints/:id" element={<FootprintPage />} />
          <Route path="role-models" element={<RoleModelsPage />} />
          <Route path="questionnaire" element={<QuestionnairePage />} />
          <Route path="settings/*" element={<SettingsPage />} />
          <Route path="admin/*" element={<AdminPage />} />
        </Route>
        <Route path="*" element={<NoSuchPage />} />
      </Route>
    </Routes>
  );
}

function SignedInOnly() {
  const { pathname, search } = useLocation();
  return useUserId() ? <Outlet /> : <Navigate to="/sign-in" state={pathname + search} replace />;
}

/** Whoever signs in goes on to the page that they were after. */
function SignedOutOnly() {
  const next: unknown = useLocation().state;
  return useUserId() ? <Navigate to={typeof next === "string" ? next : "/"} replace /> : <Outlet />;
}

function NoSuchPage() {
  return (
    <Page title="No such page">
      <Empty icon={Compass} title="There is nothing at this address">
        <Link to="/">Go to the home page</Link>
      </Empty>
    </Page>
  );
}
