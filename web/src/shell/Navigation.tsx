import {
  Bell,
  Bookmark,
  BookOpen,
  Compass,
  House,
  type LucideIcon,
  Search,
  Settings,
  Shield,
  TrendingUp,
  Users,
} from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { useUserId } from "../api/session";
import { UnreadBadge } from "../notifications/UnreadBadge";
import { profilePath } from "../people/Person";
import { useMe } from "./useMe";

interface Place {
  to: string;
  label: string;
  icon: LucideIcon;
  /** Other beginnings of paths that belong to it. */
  also?: string[];
  badge?: ReactNode;
}

const home = { to: "/", label: "Home", icon: House, also: ["/following", "/latest"] };
const search = { to: "/search", label: "Search", icon: Search };
const trends = { to: "/trends", label: "Trends", icon: TrendingUp };

/** A phone's bar has room for the first places only, and the account menu takes the rest. */
export function usePlaces(): { first: Place[]; rest: Place[] } {
  const me = useMe();
  if (!useUserId()) return { first: [home, search, trends], rest: [] };
  return {
    first: [
      home,
      search,
      { to: "/notifications", label: "Notifications", icon: Bell, badge: <UnreadBadge /> },
      { to: "/groups", label: "Groups", icon: Users },
      { to: "/role-models", label: "Role models", icon: Compass, also: ["/questionnaire"] },
    ],
    rest: [
      ...(me
        ? [{ to: `${profilePath(me)}/storybook`, label: "Storybook", icon: BookOpen, also: ["/footprints"] }]
        : []),
      { to: "/favourites", label: "Saved", icon: Bookmark, also: ["/history"] },
      trends,
      { to: "/settings", label: "Settings", icon: Settings },
      ...(me?.isAdmin ? [{ to: "/admin", label: "Moderation", icon: Shield }] : []),
    ],
  };
}

export function Navigation() {
  const { pathname } = useLocation();
  const { first, rest } = usePlaces();
  const link = ({ to, label, icon: Icon, also = [], badge }: Place, className?: string) => {
    const isHere = [to, ...also].some((path) => pathname === path || pathname.startsWith(`${path}/`));
    return (
      <Link key={to} to={to} className={className} aria-current={isHere ? "page" : undefined}>
        <Icon />
        <span className="label">{label}</span>
        {badge}
      </Link>
    );
  };
  return (
    <nav className="places" aria-label="Main">
      {first.map((place) => link(place))}
      {rest.map((place) => link(place, "wide-only"))}
    </nav>
  );
}
