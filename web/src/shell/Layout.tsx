import "./shell.css";
import { Suspense, useEffect, useRef } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { Link, NavigationType, Outlet, useLocation, useNavigationType } from "react-router";
import { TrendsAside } from "../search/Keywords";
import { Failure, Loading } from "../ui/states";
import { AccountMenu } from "./AccountMenu";
import { DemoPeople } from "./DemoPeople";
import { Navigation } from "./Navigation";
import { useRetryOfMe } from "./useMe";

export function Layout() {
  useRetryOfMe();
  const { pathname } = useLocation();
  const arrival = useNavigationType();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(pathname);
  useEffect(() => {
    if (shown.current === pathname) return;
    shown.current = pathname;
    if (arrival !== NavigationType.Pop) window.scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [pathname, arrival]);

  return (
    <div className="shell">
      <a className="skip button primary" href="#main">
        Skip to the content
      </a>
      <header className="rail">
        <Link to="/" className="brand">
          <img src="/icon.svg" alt="" width={30} height={30} />
          Pharos
        </Link>
        <Navigation />
        <AccountMenu />
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <ErrorBoundary
          resetKeys={[pathname]}
          fallbackRender={({ error }) => <Failure error={error} retry={() => location.reload()} />}
        >
          <Suspense fallback={<Loading />}>
            <Outlet />
          </Suspense>
        </ErrorBoundary>
      </main>
      <aside className="side">
        <DemoPeople />
        {pathname !== "/trends" && <TrendsAside />}
        <a className="muted small" href="/playground">
          API playground
        </a>
      </aside>
    </div>
  );
}
