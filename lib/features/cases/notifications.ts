import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { CaseState, type CaseKind } from "@/lib/platform/db/generated/enums";
import {
  defineNotification,
  type NotificationTemplate,
} from "@/lib/platform/notifications/template";
import { SUCCESS } from "@/lib/shared/result";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { getCaseApprover, hasCustomerCasePage } from "./case-approver";
import { getCustomerCasePath, getStaffCasePath } from "./case-paths";
import { findCase, hasExecution } from "./case-repository";
import { addCaseEvent } from "./case-timeline";
import { getCustomerCaseMessage } from "./customer-messages";

const STATUS_EMAIL_NAME = "case_mail";

export const caseStatusEmail = defineNotification({
  name: STATUS_EMAIL_NAME,
  category: "transactional",
  // `state` is the case's state at `version`. Jobs from before it was stored lack it.
  payload: z.object({
    caseId: z.string(),
    version: z.number(),
    state: z.enum(CaseState).optional(),
  }),
  async render({ caseId, version }, { db, business, portalUrl }) {
    const record = await findCase(db, caseId);
    if (!hasExecution(record) || !record.customerEmail) return null;
    // A delayed email is dropped once a later state has its own.
    const laterEmailCount = await db.job.count({
      where: {
        type: STATUS_EMAIL_NAME,
        subject: record.reference,
        payload: { path: ["version"], gt: version },
      },
    });
    if (laterEmailCount > 0) return null;

    const { heading, advice } = getCustomerCaseMessage(record.state, record.execution);
    const isRequested = getCaseApprover(record.execution) === "customer";
    return {
      to: record.customerEmail,
      subject: `About your ${isRequested ? "request" : "account,"} ${record.reference}: ${business.name}`,
      heading,
      paragraphs: [advice],
      facts: [
        [isRequested ? "Request" : "About", record.title],
        [
          isRequested ? "Asked on" : "Started on",
          formatDateTime(record.execution.createdAt.getTime(), business.timeZone),
        ],
        ["Reference", record.reference],
      ],
      ...(hasCustomerCasePage(record.execution) && {
        action: {
          label: "See the details",
          url: portalUrl + getCustomerCasePath(record.reference),
        },
      }),
    };
  },
  async onDelivered({ caseId, state }, rootContext) {
    await executeCommand(rootContext, async (context) => {
      const record = await findCase(context.db, caseId);
      if (!hasExecution(record)) return SUCCESS;
      const prefix =
        getCaseApprover(record.execution) === "customer" ? "email" : "email_unrequested";
      await addCaseEvent(context, caseId, { code: `${prefix}_${state ?? record.state}` });
      return SUCCESS;
    });
  },
});

const STAFF_ALERT_MESSAGES = {
  unknown_write: "Nobody knows yet whether this went through, and the customer is waiting to hear.",
  unheard_write: "This went through on a call, but the caller never heard so. Please tell them.",
  difference: "Our records and another system's disagreed, or could not be compared.",
} satisfies Record<CaseKind, string>;

export const caseAlertEmail = defineNotification({
  name: "case_alert_mail",
  category: "transactional",
  payload: z.object({ caseId: z.string(), to: z.string() }),
  async render({ caseId, to }, { db, business, portalUrl }) {
    const record = await findCase(db, caseId);
    if (record?.state !== "open") return null;
    return {
      to,
      subject: `Case ${record.reference} needs a person`,
      heading: "A case needs a person",
      paragraphs: [STAFF_ALERT_MESSAGES[record.kind]],
      facts: [
        ["Request", record.title],
        ["Opened", formatDateTime(record.openedAt.getTime(), business.timeZone)],
        ["Reference", record.reference],
      ],
      action: { label: "Open the case", url: portalUrl + getStaffCasePath(record.id) },
    };
  },
});

export const caseNotifications: NotificationTemplate<unknown>[] = [caseStatusEmail, caseAlertEmail];
