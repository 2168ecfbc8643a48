import { onTestFinished } from "vitest";
import { copyDatabaseTemplate } from "../support/database";
import { runDuebook } from "../support/run-duebook";
import type { EnvVariables } from "../support/start-process";
import { createTemporaryDirectory } from "../support/temporary-directory";

/** A temporary working directory for one test. `existing` names a database to pre-create in it. */
export async function createInstallation(existing?: "live" | "demo") {
  const directory = await createTemporaryDirectory();
  const commands: Awaited<ReturnType<typeof runDuebook>>[] = [];
  onTestFinished(async () => {
    await Promise.all(commands.map((command) => command.signal("SIGTERM")));
    await directory.remove();
  });
  if (existing) await copyDatabaseTemplate(`${directory.path}/data/${existing}`);

  async function run(commandLine: string, env?: EnvVariables) {
    const command = await runDuebook(commandLine, directory.path, env);
    commands.push(command);
    return command;
  }

  return {
    directory: directory.path,
    run,
    async launch(commandLine: string, env?: EnvVariables) {
      const command = await run(commandLine, env);
      await command.ready();
      return command;
    },
  };
}

export function postJson(url: string, path: string, body: object) {
  return fetch(url + path, {
    method: "POST",
    headers: { "content-type": "application/json", origin: url },
    body: JSON.stringify(body),
  });
}

/** Request options that send the cookies that `response` set. */
export function toCookieRequestInit(response: Response) {
  const pairs = response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  return { headers: { cookie: pairs.join("; ") } };
}
