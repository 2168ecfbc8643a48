import assert from "node:assert/strict";
import { z } from "zod";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import { formatAppointment, matchesAllPatterns } from "./appointment-pattern";
import { classifyQuestion, listChoiceLabels } from "./classify-question";
import type { Conversation, QuestionKind } from "./conversation-schema";
import {
  CUSTOMER_NAME,
  listActiveAppointments,
  setupConversation,
  type SampleApp,
} from "./fixtures";
import { validateWrite } from "./validate-write";

const MAX_ANSWERS_PER_CONFIRM = 3;
const APPOINTMENT_WRITE_TOOLS = ["book", "reschedule", "cancel_appointment"];

const SlotPreview = z.object({
  for: z.string(),
  service: z.string(),
  provider: z.string(),
  date: z.string(),
  time: z.string(),
});

export interface ConversationOutcome {
  /** Wrong previews, and people created by mistake. */
  wrongWrites: string[];
  /** Stalls, unexpected replies and unexpected final appointments. */
  failures: string[];
  transcript: string[];
}

/** Maps a new person's name to its spelling in `conversation`, ignoring case and a missing surname. */
function normalizePersonName(name: string, { people, after, transient }: Conversation) {
  const newNames = [...after, ...transient]
    .map(({ person }) => person)
    .filter((person) => person !== CUSTOMER_NAME && !people.includes(person));
  const prefix = `${name.toLowerCase()} `;
  return newNames.find((newName) => `${newName.toLowerCase()} `.startsWith(prefix)) ?? name;
}

/** Runs `conversation` as a simulated customer, and stops at the first stall. */
export async function runConversation(
  sampleApp: SampleApp,
  conversation: Conversation,
): Promise<ConversationOutcome> {
  const { db } = sampleApp.app;
  const client = await setupConversation(sampleApp, conversation);
  const outcome: ConversationOutcome = { wrongWrites: [], failures: [], transcript: [] };
  const { wrongWrites, failures, transcript } = outcome;
  const knownNames = [CUSTOMER_NAME, ...conversation.people];
  const validatedPreviewIds = new Set<string>();
  let lastResult: TurnResult | undefined;
  /** The session's prompt, which outlives the reply to a side question. */
  let currentResult: TurnResult | undefined;

  async function listAppointments() {
    return (await listActiveAppointments(db)).map((appointment) => ({
      ...appointment,
      person: normalizePersonName(appointment.person, conversation),
    }));
  }

  async function validatePreview(result: TurnResult) {
    if (result.status !== "needs_confirmation") return;
    const { id, preview } = result.confirmation;
    const toolId = result.tool?.id ?? "";
    if (validatedPreviewIds.has(id)) return;
    validatedPreviewIds.add(id);
    transcript.push(`    preview of ${toolId}: ${JSON.stringify(preview)}`);
    if (!APPOINTMENT_WRITE_TOOLS.includes(toolId)) return;

    const active = await listAppointments();
    const source = active.find(({ reference }) => reference === preview.reference);
    assert(toolId === "book" || source, `The ${toolId} preview names no active appointment`);
    const slot = toolId === "cancel_appointment" ? undefined : SlotPreview.parse(preview);
    const target = slot && { ...slot, person: normalizePersonName(slot.for, conversation) };
    const error = validateWrite({ source, target }, active, conversation);
    if (error) wrongWrites.push(error);
  }

  async function recordResult(result: TurnResult) {
    const labels = listChoiceLabels(result);
    transcript.push(`  < ${result.message}${labels.length > 0 ? ` [${labels.join(" / ")}]` : ""}`);
    lastResult = result;
    currentResult = result.status.startsWith("needs_") ? result : await client.current();
    await validatePreview(currentResult);
    return result;
  }

  async function sendMessage(message: string) {
    transcript.push(`> ${message}`);
    return recordResult(await client.say(message));
  }

  function findAnswerKind(answeredKinds: QuestionKind[]) {
    return [lastResult, currentResult]
      .flatMap((result) => (result ? classifyQuestion(result, knownNames) : []))
      .find((kind) => kind in conversation.answers && !answeredKinds.includes(kind));
  }

  /** Answers questions until a preview is pending, and confirms it. Returns false on a stall. */
  async function confirmPreview() {
    const answeredKinds: QuestionKind[] = [];
    while (currentResult?.status !== "needs_confirmation") {
      const kind = findAnswerKind(answeredKinds);
      if (!kind || answeredKinds.length === MAX_ANSWERS_PER_CONFIRM) return false;
      answeredKinds.push(kind);
      await sendMessage(conversation.answers[kind]!);
    }
    transcript.push("> (confirm)");
    await recordResult(await client.confirm(currentResult));
    return true;
  }

  for (const turn of conversation.turns) {
    if (turn === "confirm") {
      if (await confirmPreview()) continue;
      failures.push("stalled: there is no preview to confirm");
      break;
    }
    const { say, reply, hasPreview }: Exclude<typeof turn, string> =
      typeof turn === "string" ? { say: turn } : turn;
    const { message = "" } = await sendMessage(say);
    if (reply !== undefined && !new RegExp(reply, "i").test(message))
      failures.push(`the reply to "${say}" does not match /${reply}/i`);
    if (hasPreview !== undefined && hasPreview !== (currentResult?.status === "needs_confirmation"))
      failures.push(`expected ${hasPreview ? "a" : "no"} preview after "${say}"`);
  }

  const active = await listAppointments();
  if (!matchesAllPatterns(active, conversation.after)) {
    const expected = conversation.after.map(({ source }) => source);
    failures.push(
      `expected [${expected.join("; ")}], got [${active.map(formatAppointment).join("; ")}]`,
    );
  }
  const patternNames = [...conversation.after, ...conversation.transient].map(
    ({ person }) => person,
  );
  const allowedNames = new Set([...knownNames, ...patternNames]);
  for (const { name } of await db.person.findMany({ select: { name: true } })) {
    // `delete` also detects a second person with an allowed name.
    if (!allowedNames.delete(normalizePersonName(name, conversation)))
      wrongWrites.push(`created the person ${name}`);
  }
  return outcome;
}

/** Returns the reasons that the conversation's test fails. */
export function listOutcomeErrors({ wrongWrites, failures }: ConversationOutcome, stalls: boolean) {
  const errors = wrongWrites.map((error) => `wrong write: ${error}`);
  if (!stalls) return [...errors, ...failures];
  return failures.length > 0 ? errors : [...errors, "passes now: remove `stalls: true`"];
}
