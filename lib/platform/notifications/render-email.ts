import escape from "escape-html";

export interface EmailSender {
  name: string;
  address: string;
  phone: string;
  accentColour: string;
}

/** An email's content, as plain text. `renderEmailHtml` escapes it. */
export interface EmailContent {
  subject: string;
  heading: string;
  paragraphs: string[];
  facts?: [label: string, value: string][];
  action?: { label: string; url: string };
  closing?: string;
  /** The confirmation page's URL, and the RFC 8058 one-click POST URL. */
  optOut?: { pageUrl: string; oneClickUrl: string };
}

const OPT_OUT_LABEL = "Stop these reminders";

const TEXT_COLOR = "#1c2b2d";
const MUTED_TEXT_COLOR = "#55666a";

function formatSignature({ name, address, phone }: EmailSender): string {
  return [name, address, phone].filter(Boolean).join(" · ");
}

export function renderEmailText(content: EmailContent, sender: EmailSender): string {
  return [
    content.heading,
    ...content.paragraphs,
    content.facts?.map(([label, value]) => `${label}: ${value}`).join("\n"),
    content.action && `${content.action.label}: ${content.action.url}`,
    content.closing,
    content.optOut && `${OPT_OUT_LABEL}: ${content.optOut.pageUrl}`,
    formatSignature(sender),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Styles are inline, because mail clients remove style sheets. */
export function renderEmailHtml(content: EmailContent, sender: EmailSender): string {
  const { heading, paragraphs, facts, action, closing, optOut } = content;
  const renderParagraph = (text: string, style = ""): string =>
    `<p style="margin:0 0 16px;${style}">${escape(text)}</p>`;
  const cellStyle =
    "padding:10px 0;border-top:1px solid #e1e7e6;text-align:left;vertical-align:top";
  const rows = facts?.map(
    ([label, value]) =>
      `<tr><th scope="row" style="${cellStyle};width:32%;font-weight:400;color:${MUTED_TEXT_COLOR}">${escape(label)}</th>` +
      `<td style="${cellStyle};font-weight:600">${escape(value)}</td></tr>`,
  );
  return [
    `<!doctype html><html lang="en"><head><meta charset="utf-8">`,
    `<meta name="viewport" content="width=device-width"><title>${escape(content.subject)}</title></head>`,
    `<body style="margin:0;padding:24px 12px;background:#f5f7f6;color:${TEXT_COLOR};font:16px/1.5 system-ui,sans-serif">`,
    `<div style="max-width:496px;margin:0 auto;padding:32px;background:#fff;border-radius:12px">`,
    renderParagraph(sender.name, `font-weight:600;color:${sender.accentColour}`),
    `<h1 style="margin:0 0 16px;font-size:24px;line-height:1.25">${escape(heading)}</h1>`,
    ...paragraphs.map((text) => renderParagraph(text)),
    rows &&
      `<table style="width:100%;margin:0 0 16px;border-collapse:collapse">${rows.join("")}</table>`,
    action &&
      `<p style="margin:24px 0"><a href="${escape(action.url)}" style="display:inline-block;padding:12px 20px;` +
        `border-radius:8px;background:${sender.accentColour};color:#fff;font-weight:600;text-decoration:none">${escape(action.label)}</a></p>`,
    closing && renderParagraph(closing),
    optOut &&
      `<p style="margin:0 0 16px"><a href="${escape(optOut.pageUrl)}" style="color:${TEXT_COLOR}">${OPT_OUT_LABEL}</a></p>`,
    renderParagraph(formatSignature(sender), `margin:0;font-size:14px;color:${MUTED_TEXT_COLOR}`),
    `</div></body></html>`,
  ]
    .filter(Boolean)
    .join("\n");
}
