import { randomUUID } from "node:crypto";
import { assembleTools, listMcpServers } from "@/lib/bootstrap/assemble-tools";
import { buildAgentFile } from "@/lib/channels/studio/build-agent-file";
import { readToolFile } from "@/lib/connectors/tool-file/parse/read-tool-file";
import { Environment, parseEnvironment, SetupError } from "@/lib/platform/config/environment";
import { findRunningDatabaseUrl } from "@/lib/platform/db/embedded/url-file";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { ensureDataDirectory } from "./data-directory";
import { openDatabase } from "./open-database";

/** Works whether or not Duebook is running. Only the file goes to standard output. */
export async function runStudioAgent(
  cleanup: AsyncDisposableStack,
  { outbound }: { outbound?: boolean },
): Promise<void> {
  const environment = parseEnvironment(Environment, process.env);
  const { PORT, DATA_DIR, TOOLS_FILE, AUTH_URL: url = `http://localhost:${PORT}` } = environment;
  const DATABASE_URL =
    environment.DATABASE_URL ??
    (await findRunningDatabaseUrl(await ensureDataDirectory(DATA_DIR, "live")));
  const { db } = await openDatabase(cleanup, { ...environment, DATABASE_URL }, "live");
  // No tool is executed, so a random secret suffices if AUTH_SECRET is unset.
  const secret = environment.AUTH_SECRET ?? randomUUID();
  const settings = { secret, url, clock: Date.now, env: process.env };
  const files = TOOLS_FILE ? [readToolFile(TOOLS_FILE)] : [];
  const { catalog } = assembleTools(files, settings, await listMcpServers(files, settings));
  const direction = outbound ? "outbound" : "inbound";
  const file = buildAgentFile(catalog, await readSettings(db), { url, now: Date.now(), direction });
  if (!file.ok) throw new SetupError(file.error.message);
  if (!environment.AUTH_URL) console.error(`AUTH_URL is not set, so the tools point to ${url}.`);
  console.log(file.data);
}
