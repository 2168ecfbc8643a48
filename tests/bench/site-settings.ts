import { builtInTools } from "@/lib/bootstrap/built-in-tools";
import { startSmtpReceiver } from "@/lib/demo/email/smtp-server";
import { TEST_AUTH_SECRET } from "../support/server";
import { buildStudioEnv } from "../support/studio-client";

export const MCP_TOKEN = "a-token-for-the-bench-and-for-nothing-else";

/** Returns settings that enable every channel, with a loopback SMTP server that discards email. */
export async function createSiteSettings(cleanup: AsyncDisposableStack, onMail = () => {}) {
  const smtp = await startSmtpReceiver(onMail);
  cleanup.defer(smtp.stop);
  return {
    ...buildStudioEnv(builtInTools.map(({ id }) => id)),
    MCP_TOKEN,
    AUTH_SECRET: TEST_AUTH_SECRET,
    SMTP_URL: smtp.url,
    MAIL_FROM: "desk@clinic.example",
  };
}
