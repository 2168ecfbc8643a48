import { createTestUser } from "../support/sign-up";
import type { ServerIndex } from "./cluster";
import { previewOrder, startFlow, type CrashTestContext } from "./flow";
import type { Round } from "./plan-rounds";

/** Creates a preview that its owner does not confirm while it is valid. No request may be sent. */
export async function runUnapprovedFlow(
  context: CrashTestContext,
  serverIndex: ServerIndex,
  { tool, scenario }: Round["unapproved"],
) {
  const { flow, session } = await startFlow(context, serverIndex, scenario, tool);
  flow.isFaultTriggered = true;
  if (scenario === "never approved: left") return;

  let client = session[serverIndex];
  if (scenario === "never approved: started over") await client.cancel();
  else if (scenario === "never approved: replaced")
    await previewOrder(client, tool, "something else");
  else client = (await context.cluster.signIn((await createTestUser(context.db)).id))[serverIndex];
  await client.send("confirm", { confirmationId: flow.confirmationId });
}
