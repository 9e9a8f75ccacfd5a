import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { binary } from "./paths";

/** Starts a server for this test file, with the default limits, and gives the URL of its API. */
export async function startServer() {
  const directory = mkdtempSync(join(tmpdir(), "pharos-clients-"));
  // No setting is inherited. Naming a folder for the model keeps it from being downloaded.
  const env = { PHAROS_DATA_DIR: directory, PHAROS_MODEL_DIR: directory, PHAROS_PASSWORD_COST: "10" };
  const server = spawn(binary, ["serve", "--listen", "127.0.0.1:0"], { env, stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(server, "close");
  process.once("exit", () => server.kill());
  after(async () => {
    server.kill();
    await closed;
    rmSync(directory, { recursive: true });
  });
  return new Promise<string>((resolve, reject) => {
    const log: string[] = [];
    createInterface(server.stderr).on("line", (line) => {
      log.push(line);
      const url = /"api":"([^"]+)"/.exec(line)?.[1];
      if (url) resolve(url);
    });
    closed.then(() => reject(new Error(`The server did not start:\n${log.join("\n")}`)), reject);
  });
}
