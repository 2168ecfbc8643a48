import { getConfig } from "@/lib/platform/config/config";
import { loadDemoEmails, type DemoEmail } from "./mailbox-file";

/** Returns the stored emails, newest first, or none unless `DUEBOOK_DEMO` is set. */
export async function readMailbox(): Promise<DemoEmail[]> {
  const { DUEBOOK_DEMO, DATA_DIR } = getConfig();
  return DUEBOOK_DEMO ? loadDemoEmails(DATA_DIR) : [];
}
