import { defineJsonFile } from "../json-file";

export interface DemoEmail {
  id: string;
  to: string;
  subject: string;
  /** Epoch milliseconds. */
  receivedAt: number;
  text: string;
  html: string;
}

/** The number of emails retained. They are stored in one file and shown without pagination. */
export const MAILBOX_SIZE = 50;

const mailbox = defineJsonFile<DemoEmail[]>("mailbox.json", []);

/** Newest first. */
export function loadDemoEmails(dataDir: string): Promise<DemoEmail[]> {
  return mailbox.load(dataDir);
}

export async function storeDemoEmail(dataDir: string, email: DemoEmail): Promise<void> {
  await mailbox.store(dataDir, [email, ...(await loadDemoEmails(dataDir))].slice(0, MAILBOX_SIZE));
}
