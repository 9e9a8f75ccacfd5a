import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const password = "pharos-demo";

/** The real server with its sample community, and its default rate limit. */
export async function startDemo() {
  const folder = await mkdtemp(join(tmpdir(), "pharos-web-"));
  const server = spawn(
    join(import.meta.dirname, "../../bin/pharos"),
    ["demo", "--listen=127.0.0.1:0", "--log-level=warn"],
    {
      env: { ...process.env, TMPDIR: folder },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  let url = "";
  for await (const line of createInterface(server.stdout)) {
    if ((url = /Web app +(http\S+)/.exec(line)?.[1] ?? "")) break;
  }
  if (!url) throw new Error("The demo did not start with the web app; run make build.");

  /** Calls the API as one of the sample people, by number. */
  async function call<Data>(userId: number, query: string, variables = {}): Promise<Data> {
    const response = await fetch(`${url}/graphql`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "x-user-id": String(userId) },
      body: JSON.stringify({ query, variables }),
    });
    if (response.status === 429) {
      await new Promise((resolve) => setTimeout(resolve, 1000 * Number(response.headers.get("Retry-After"))));
      return call(userId, query, variables);
    }
    const { data, errors } = (await response.json()) as { data: Data; errors?: unknown };
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  return {
    url,
    call,
    async post(userId: number, input: object) {
      const query = "mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }";
      return (await call<{ createTweet: { id: string } }>(userId, query, { input })).createTweet.id;
    },
    /** The path of a link that was e-mailed to an address, if it has been. */
    async mailedLink(address: string, page: string) {
      for (const name of await readdir(folder, { recursive: true })) {
        const letter = name.endsWith(".eml") ? await readFile(join(folder, name), "utf8") : "";
        const link = new RegExp(`/${page}#token=\\S+`).exec(letter.replaceAll("=\r\n", "").replaceAll("=3D", "="));
        if (link && letter.includes(address)) return link[0];
      }
      return "";
    },
    async stop() {
      server.kill();
      await once(server, "exit");
      await rm(folder, { recursive: true });
    },
  };
}

export type Demo = Awaited<ReturnType<typeof startDemo>>;
