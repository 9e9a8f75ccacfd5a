import { ChevronsUpDown, LogOut, UserRound } from "lucide-react";
import { Link, useLocation, useNavigate } from "react-router";
import { setSession, useUserId } from "../api/session";
import { useAct } from "../api/useAct";
import { graphql } from "../generated";
import { Avatar, profilePath } from "../people/Person";
import { Menu, MenuGroup, MenuItem } from "../ui/Menu";
import { useDemoSwitch } from "./DemoPeople";
import { usePlaces } from "./Navigation";
import { useMe } from "./useMe";

const SignOut = graphql(`
  mutation SignOut {
    logout
  }
`);

export function AccountMenu() {
  const [me, act, navigate, demo] = [useMe(), useAct(), useNavigate(), useDemoSwitch()];
  const { pathname, search } = useLocation();
  const { rest } = usePlaces();
  if (!useUserId()) {
    const next = pathname.startsWith("/sign-") ? "/" : pathname + search;
    return (
      <div className="account signed-out">
        <Link className="button plain" to="/sign-in" state={next}>
          Sign in
        </Link>
        <Link className="button primary" to="/sign-up" state={next}>
          Sign up
        </Link>
      </div>
    );
  }
  const trigger = me && (
    <>
      <Avatar person={me} />
      <span className="names wide-only">
        <strong>{me.displayName}</strong>
        <small>@{me.userName}</small>
      </span>
      <ChevronsUpDown className="wide-only" />
    </>
  );
  return (
    <Menu label={`Account of ${me?.displayName ?? "yours"}`} className="account" trigger={trigger ?? undefined}>
      {me && (
        <MenuItem icon={UserRound} action={() => navigate(profilePath(me))}>
          Your profile
        </MenuItem>
      )}
      <div className="narrow-only">
        {rest.map(({ to, label, icon }) => (
          <MenuItem key={to} icon={icon} action={() => navigate(to)}>
            {label}
          </MenuItem>
        ))}
      </div>
      {/* The tokens leave this browser even if the server cannot be told. */}
      <MenuItem icon={LogOut} action={() => act(SignOut, {}).finally(() => setSession(null))}>
        Sign out
      </MenuItem>
      {demo && (
        <MenuGroup label="Be someone else">
          {demo.people.map((person) => (
            <MenuItem key={person.id} action={() => demo.become(person)}>
              <Avatar person={person} size="small" />
              {person.displayName}
            </MenuItem>
          ))}
        </MenuGroup>
      )}
    </Menu>
  );
}
