import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { getCallPath } from "@/lib/channels/studio/call-queries";
import { getStudioToolPath, STUDIO_EVENTS_PATH } from "@/lib/channels/studio/studio-paths";
import {
  getStudioSessionId,
  STUDIO_CALL_SID_HEADER,
  STUDIO_SIGNATURE_HEADER,
} from "@/lib/platform/auth/studio/authenticate-studio";
import {
  getSigningSecretVariable,
  listStudioSecrets,
  WEBHOOK_SECRET_VARIABLE,
} from "@/lib/platform/auth/studio/studio-secrets";
import {
  createSignatureHeader,
  type SignedContent,
} from "@/lib/platform/auth/studio/studio-signature";
import { Environment, parseEnvironment, SetupError } from "@/lib/platform/config/environment";
import type { SituationActions } from "@/lib/runtime/situations/situations";
import type { JsonObject } from "@/lib/shared/json";
import { SECOND_MS } from "@/lib/shared/time/units";
import { DEFAULT_CALL_SCRIPT, readCallScript, type CallScript } from "./call-script";
import { getDemoStudioSecretPath } from "./data-directory";

/** Studio's maximum tool timeout. */
const TIMEOUT_MS = 15 * SECOND_MS;

interface CallConnection {
  url: string;
  callSid: string;
  getSecret: (variableName: string) => string | undefined;
}

async function postSignedRequest(
  connection: CallConnection,
  path: string,
  variableName: string,
  signed: SignedContent,
): Promise<unknown> {
  const secret = connection.getSecret(variableName);
  if (!secret)
    throw new SetupError(`${variableName} is not set. Set it, or run the demo from here.`);
  const response = await fetch(connection.url + path, {
    method: "POST",
    body: signed.body.toString(),
    headers: {
      "content-type": "application/json",
      [STUDIO_SIGNATURE_HEADER]: createSignatureHeader(secret, signed, Date.now()),
      [STUDIO_CALL_SID_HEADER]: connection.callSid,
    },
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new SetupError(`${connection.url} did not respond. Start Duebook, or give --url.`);
  });
  if (response.ok) return response.json();
  const hint =
    response.status === 401 ? ` Is that a tool, and ${variableName} the same there?` : "";
  throw new SetupError(`${path} returned HTTP ${response.status}.${hint}`);
}

/** Events are optional, so none is sent if the webhook secret is unset. */
async function sendCallEvent(connection: CallConnection, event: JsonObject): Promise<void> {
  if (!connection.getSecret(WEBHOOK_SECRET_VARIABLE)) return;
  await postSignedRequest(connection, STUDIO_EVENTS_PATH, WEBHOOK_SECRET_VARIABLE, {
    body: JSON.stringify(event),
  });
}

/** As in Studio, starting an active situation or resolving an inactive one is a no-op. */
function printSituationChanges(active: Set<string>, actions: SituationActions, tool: string): void {
  const { resolve_situation: resolved, situation: started } = actions;
  if (resolved && active.delete(resolved)) console.log(`  Resolved ${resolved}, by tool ${tool}`);
  if (!started || active.has(started)) return;
  active.add(started);
  console.log(`  Started ${started}, by tool ${tool}`);
}

async function runCallScript(
  connection: CallConnection,
  { from, steps }: CallScript,
): Promise<void> {
  const { callSid } = connection;
  const data = { direction: "inbound", from, test: true };
  await sendCallEvent(connection, { event: "call_start", call_sid: callSid, data });
  const active = new Set<string>();
  for (const { caller, tool, arguments: toolArguments } of steps) {
    const body = JSON.stringify(toolArguments);
    if (caller) console.log(`Caller: ${caller}`);
    console.log(`  -> ${tool} ${body}`);
    const route = { method: "POST", target: getStudioToolPath(tool) };
    const reply = await postSignedRequest(
      connection,
      route.target,
      getSigningSecretVariable(tool),
      {
        route,
        body,
      },
    );
    const { actions = {}, ...toolResult } = reply as { actions?: SituationActions };
    console.log(`  <- ${JSON.stringify(toolResult, null, 2).replaceAll("\n", "\n     ")}`);
    printSituationChanges(active, actions, tool);
    console.log();
  }
  await sendCallEvent(connection, {
    event: "call.completed",
    call_id: callSid,
    call_status: "completed",
    is_test: true,
    tools: steps.map(({ tool }) => ({ name: tool, ok: true })),
    transcript: steps.flatMap(({ caller }) => (caller ? [{ role: "user", text: caller }] : [])),
  });
}

/** Simulates Studio's side of a call. Its writes are real. */
export async function runCall(file: string | undefined, options: { url?: string }): Promise<void> {
  const { PORT, DATA_DIR } = parseEnvironment(Environment, process.env);
  const address = options.url ?? `http://localhost:${PORT}`;
  if (!/^https?:/.test(address) || !URL.canParse(address))
    throw new SetupError("--url: must look like https://book.example.com");
  const demoFile = getDemoStudioSecretPath(DATA_DIR);
  const demoSecret = existsSync(demoFile) ? readFileSync(demoFile, "utf8") : undefined;
  const connection: CallConnection = {
    url: new URL(address).origin,
    callSid: randomUUID(),
    getSecret: (variableName) => listStudioSecrets(process.env, variableName)[0] ?? demoSecret,
  };
  await runCallScript(connection, file === undefined ? DEFAULT_CALL_SCRIPT : readCallScript(file));
  console.log(
    `Staff see this call at ${connection.url}${getCallPath(getStudioSessionId(connection.callSid))}`,
  );
}
