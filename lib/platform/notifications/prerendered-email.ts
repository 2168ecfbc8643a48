import { z } from "zod";
import { defineNotification } from "./template";

/** Delivers the `letter` jobs that version 0.1.0 queued, whose payload is rendered text. */
export const prerenderedEmailNotification = defineNotification({
  name: "letter",
  category: "transactional",
  payload: z.object({
    to: z.string(),
    subject: z.string(),
    heading: z.string(),
    paragraphs: z.array(z.string()),
    facts: z.array(z.tuple([z.string(), z.string()])).optional(),
    /** `path` is a portal path or an absolute URL. */
    link: z.object({ label: z.string(), path: z.string() }).optional(),
    closing: z.string().optional(),
  }),
  render: ({ link, ...content }, { business, portalUrl }) => ({
    ...content,
    subject: `${content.subject}: ${business.name}`,
    action: link && { label: link.label, url: new URL(link.path, portalUrl).href },
  }),
});
