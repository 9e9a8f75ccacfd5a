import { type ReactNode, useEffect } from "react";
import { NavLink } from "react-router";

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Pharos`;
  }, [title]);
}

export function Page({
  title,
  lead,
  tools,
  children,
}: {
  title: string;
  lead?: string;
  tools?: ReactNode;
  children: ReactNode;
}) {
  useTitle(title);
  return (
    <>
      <header className="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {tools}
      </header>
      {children}
    </>
  );
}

/** Links between the parts of a page, given as labels by path. */
export function Tabs({ label, links }: { label: string; links: Record<string, string> }) {
  return (
    <nav className="tabs" aria-label={label}>
      {Object.entries(links).map(([to, text]) => (
        <NavLink key={to} to={to} end>
          {text}
        </NavLink>
      ))}
    </nav>
  );
}

export function Section({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="panel section">
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}
