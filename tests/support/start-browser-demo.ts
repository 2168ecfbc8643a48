import { readdir } from "node:fs/promises";
import path from "node:path";
import { readGeneratedSecret } from "@/lib/cli/load-auth-secret";
import { runDuebook } from "./run-duebook";
import { createTemporaryDirectory } from "./temporary-directory";

/** Playwright's global setup: runs `duebook demo` in an empty directory. */
export default async function startBrowserDemo() {
  const directory = await createTemporaryDirectory();
  // The embedded database puts its socket under TMPDIR, which is how the tests find this one's.
  const demo = await runDuebook("demo", directory.path, { TMPDIR: directory.path });
  await demo.ready();
  const sockets = (await readdir(directory.path)).find((name) => name.startsWith("duebook-"));
  const options = new URLSearchParams({
    host: path.join(directory.path, sockets!),
    sslmode: "disable",
  });
  process.env.DEMO_SECRET = await readGeneratedSecret(path.join(directory.path, "data"), "demo");
  process.env.DEMO_URL = demo.url;
  process.env.DEMO_DATABASE_URL = `postgresql://postgres@localhost:5432/postgres?${options.toString()}`;
  return () => demo.signal("SIGTERM").finally(directory.remove);
}
