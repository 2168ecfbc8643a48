import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { loadDemoEmails } from "@/lib/demo/email/mailbox-file";
import { findFreePort } from "../support/find-free-port";
import { createHttpClient } from "../support/http-client";
import { waitUntil } from "../support/wait-until";
import { createWorkingDayGenerator } from "../support/working-days";
import { expectPageAssetsToLoad, signInAsFirstOwner } from "./site-assertions";
import { launchServer, listFileTimestamps, runShellCommand } from "./workspace";

/** Installs into a new project with no options, and returns what npm printed. */
export function installPackage(project: string, source: string) {
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, "package.json"), "{}");
  return runShellCommand(`npm install ${source}`, project);
}

/** Defines the tests for a `project` that has the package installed, from any source. */
export function defineInstalledPackageTests(project: string) {
  const npx = (line: string, env = {}) =>
    runShellCommand(`npx --no -- duebook ${line}`, project, env);
  const serve = (command: string, env = {}) =>
    launchServer([process.env.npm_execpath!, "exec", "--no", "--", "duebook", command], project, {
      // Debian's sh would stay between npx and Duebook, and not pass on the test's signal.
      npm_config_script_shell: "bash",
      ...env,
    });

  test("the demo serves whole pages, books and takes a call, and writes only to data", async () => {
    const installed = listFileTimestamps(path.join(project, "node_modules"));
    const env = { PORT: String(await findFreePort()) };
    const demo = await serve("demo", env);
    await expectPageAssetsToLoad(demo.url);

    const jordan = createHttpClient(demo.url);
    await jordan.post("/api/demo/sign-in", { email: "jordan@example.com" });
    const offer = await jordan.invoke("book", {
      service: "Check-up",
      date: createWorkingDayGenerator()(),
    });
    const booked = await jordan.confirm(await jordan.choose(offer, "10:00"));
    expect(booked.status).toBe("completed");
    const mail = await waitUntil("the confirmation", async () =>
      (await loadDemoEmails(path.join(project, "data"))).find(({ text }) =>
        text.includes("Check-up"),
      ),
    );
    expect(mail.to).toBe("jordan@example.com");

    expect(await npx("call", env)).toMatch(/Started \w+, by tool verify_identity/);
    expect(await demo.signal("SIGTERM")).toBe(0);
    expect(listFileTimestamps(path.join(project, "node_modules"))).toEqual(installed);
  });

  test("a business runs on the working directory's .env and data, and is backed up and restored", async () => {
    const port = await findFreePort();
    fs.writeFileSync(path.join(project, ".env"), `PORT=${port}\nHOST=127.0.0.1\n`);
    expect(await npx("migrate")).toMatch(/^Applied /);
    const server = await serve("start", { PORT: undefined, HOST: undefined });
    expect(server.url).toBe(`http://localhost:${port}`);

    const owner = await signInAsFirstOwner(server);
    expect((await owner.request("/api/auth/session")).text).toContain("owner@example.com");
    expect(fs.readdirSync(path.join(project, "data/live"))).toContain("auth-secret");
    expect(await npx("studio-agent")).toContain("verify_identity");

    await npx("backup business.backup");
    expect(await npx("restore --moved business.backup", { DATA_DIR: "restored" })).toMatch(
      /^Restored /,
    );
    await server.signal("SIGTERM");
    await serve("start", { PORT: undefined, HOST: undefined, DATA_DIR: "restored" });
    expect((await owner.request("/api/auth/session")).text).toContain("owner@example.com");
  });

  test("the example tool file comes with it and passes the check", async () => {
    const file = "node_modules/duebook/docs/examples/kennel.yml";
    expect(await npx(`check-tools ${file}`)).toContain("has no mistakes");
  });

  test("--dev is rejected, with the reason", async () => {
    await expect(npx("demo --dev")).rejects.toThrow("--dev needs the sources");
  });
}
