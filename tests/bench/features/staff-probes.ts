import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { EXPORT_LIST_NAMES } from "@/lib/features/reports/export-list";
import { getContactDetails } from "../front-desk/seed-clinic";
import { assertPageMatches } from "../page-assertions";
import { METRICS_TOKEN, type BenchmarkProbe } from "./probe";
import { DATE, TODAY } from "./scenario";

const KNOWN_CONTACT = getContactDetails(742);
const ACCOUNT_PATH = "/staff/accounts/account-0000742";
const ACCOUNT_LINK_PATTERN = /href="\/staff\/accounts\/account-/;

function createPageProbe(
  name: string,
  path: string,
  expectedPattern: RegExp,
  isLinear = false,
): BenchmarkProbe {
  return {
    name: `staff: ${name}`,
    isLinear,
    run: async ({ owner }) => assertPageMatches((await owner.open(path)).text, expectedPattern),
  };
}

function createCsvProbe(list: string): BenchmarkProbe {
  return {
    name: `CSV: ${list}`,
    isLinear: true,
    async run({ owner, size }) {
      const { text } = await owner.open(`/api/staff/export/${list}`);
      assert(
        text.split("\r\n").length > (list === "cases" ? size / 10 : size),
        `${list} is cut short`,
      );
    },
  };
}

function createJsonProbe(
  name: string,
  path: string,
  expectedPattern: RegExp,
  headers = {},
): BenchmarkProbe {
  return {
    name,
    async run({ owner }) {
      const { status, text } = await owner.request(path, { headers });
      assert(
        status === 200 && expectedPattern.test(text),
        `${path} answered ${status} without ${expectedPattern}`,
      );
    },
  };
}

const POST_CHARGE_PROBE: BenchmarkProbe = {
  name: "staff: post a charge",
  async run({ owner }) {
    const charge = {
      type: "charge",
      amount: "1.00",
      description: "Floss",
      date: TODAY,
      nonce: randomUUID(),
    };
    const { status, text } = await owner.post(
      "/api/staff/accounts/account-0000001/entries",
      charge,
    );
    assert.equal(status, 200, text);
  },
};

/** The queue, the day view, the search for people and the dashboard have suites of their own. */
export const STAFF_PROBES: BenchmarkProbe[] = [
  createPageProbe("accounts", "/staff/accounts", ACCOUNT_LINK_PATTERN),
  createPageProbe("accounts by name", "/staff/accounts?q=Ana+Baba", ACCOUNT_LINK_PATTERN),
  createPageProbe(
    "accounts by number",
    `/staff/accounts?q=${KNOWN_CONTACT.accountNumber}`,
    /account-0000742/,
  ),
  createPageProbe(
    "accounts by email",
    `/staff/accounts?q=${KNOWN_CONTACT.email}`,
    /account-0000742/,
  ),
  createPageProbe("accounts, with no match", "/staff/accounts?q=zzyzx", /No account matches/),
  createPageProbe("an account", ACCOUNT_PATH, /Treatment/),
  createPageProbe("a statement", `${ACCOUNT_PATH}/statement`, /Treatment/),
  createPageProbe("an appointment", "/staff/appointments/APT-00000042", /Check-up/),
  createPageProbe("the week", `/staff/calendar?view=week&date=${DATE}`, /Dr\. Novak/),
  createPageProbe("open requests", "/staff/requests", /REQ-0/),
  createPageProbe("closed requests", "/staff/requests?state=closed", /REQ-0/),
  createPageProbe("a request", "/staff/requests/request-0000742", /Caller 742/),
  createPageProbe("calls", "/staff/calls", /href="\/staff\/calls\/phone/),
  createPageProbe("a call", "/staff/calls/phone%3A0000742", ACCOUNT_LINK_PATTERN),
  createPageProbe("the audit log", "/staff/audit", /APT-/),
  createPageProbe(
    "the audit log of one record",
    "/staff/audit?q=APT-00000742",
    /Appointment booked/,
  ),
  createPageProbe("outreach", "/staff/outreach", ACCOUNT_LINK_PATTERN),
  createPageProbe("status", "/staff/status", /Background jobs/),
  createPageProbe("settings", "/staff/settings/services", /Cleaning/),
  createPageProbe("the phone agent", "/staff/studio", /STUDIO_SIGNING_SECRET_BOOK/),
  POST_CHARGE_PROBE,
  createJsonProbe(
    "export: an account's data",
    "/api/staff/accounts/account-0000742/data",
    /Treatment/,
  ),
  createJsonProbe(
    "export: a person's data",
    "/api/staff/people/person-0000742/data",
    /APT-00000742/,
  ),
  createJsonProbe("metrics", "/api/metrics", /^duebook_\w*cases.* [1-9]/m, {
    authorization: `Bearer ${METRICS_TOKEN}`,
  }),
  createPageProbe(
    "the outreach preview",
    "/staff/outreach/preview/email",
    /[1-9][\d,]* accounts would/,
    true,
  ),
  ...[...EXPORT_LIST_NAMES, "audit"].map(createCsvProbe),
];
