import { brotliDecompressSync, unzipSync } from "node:zlib";
import { extractSituationActions } from "@/lib/runtime/situations/extract-actions";
import type { SituationActions } from "@/lib/runtime/situations/situations";
import type { Json } from "@/lib/shared/json";
import type { HttpRequest } from "./http-request";
import { compileJsonSchema } from "./json-schema/compile-schema";
import { maskSecretSubstrings } from "./redact-json";
import type { HttpSuccessResponse } from "./send-request";

/** Deeper values become null, because PostgreSQL and our traversals are recursive. */
const MAX_DEPTH = 32;

export const BODY_TOO_LARGE_MESSAGE = "was larger than max_response_bytes";

const utf8Decoder = new TextDecoder();

const JSON_TYPE = /^\s*application\/([^\s;]+\+)?json\s*(;|$)/i;

const PLAIN_TEXT_TYPE = /^\s*text\/plain\s*(;|$)/i;

/** A longer plain-text body is not a receipt, and is discarded. */
const MAX_TEXT_CHARS = 500;

/** `error` completes "its answer ...", and contains none of the body. */
type ParsedBody = { data: Json; actions?: SituationActions } | { error: string };

/** Parses a 2xx body into storable JSON. An empty body is null. */
export function parseResponseBody(
  response: HttpSuccessResponse,
  request: HttpRequest,
  credentials: string[],
): ParsedBody {
  const { body, headers } = response;
  const { maxResponseBytes, outputSchema } = request;
  let text: string;
  let parsed: Json;
  try {
    text = utf8Decoder.decode(
      decompressBody(body, headers["content-encoding"]?.toString(), maxResponseBytes),
    );
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    return { error: isTooLarge ? BODY_TOO_LARGE_MESSAGE : "could not be decompressed" };
  }
  try {
    parsed = text.trim() === "" ? null : (JSON.parse(text) as Json);
  } catch {
    return parseTextBody(text.trim(), response, request, credentials);
  }
  const isJson = JSON_TYPE.test(String(headers["content-type"]));
  const splitActions = (whole: Json): ReturnType<typeof extractSituationActions> =>
    isJson ? extractSituationActions(whole) : { data: whole };
  const data = sanitizeJson(parsed, credentials);
  // `outputSchema` may describe the body with or without `actions`.
  if (
    outputSchema &&
    ![splitActions(data).data, data].some((each) => compileJsonSchema(outputSchema)(each))
  ) {
    return { error: "did not fit output_schema" };
  }
  const quotedText = quoteLongIntegers(text);
  return splitActions(
    quotedText === text ? data : sanitizeJson(JSON.parse(quotedText) as Json, credentials),
  );
}

/**
 * HTTP 201 proves a write, whatever its body. Another 2xx does so only in plain text and without
 * `outputSchema`, because a proxy's sign-in page is also a 200.
 */
function parseTextBody(
  text: string,
  { status, headers }: HttpSuccessResponse,
  { isWrite, outputSchema, hidden: redactionRules }: HttpRequest,
  credentials: string[],
): ParsedBody {
  const isPlainText =
    !/^[<{[]/.test(text) && PLAIN_TEXT_TYPE.test(String(headers["content-type"] ?? "text/plain"));
  const isAcceptedText = isPlainText && !outputSchema;
  if (!isWrite || (status !== 201 && !isAcceptedText)) return { error: "was not JSON" };
  // Private fields cannot be located in text, so a tool that has any returns no data.
  const hasPrivateFields = redactionRules.names.length + redactionRules.paths.length > 0;
  const isShown = isAcceptedText && !hasPrivateFields && text.length <= MAX_TEXT_CHARS;
  return { data: isShown ? sanitizeJson(text, credentials) : null };
}

function decompressBody(body: Buffer, encoding = "identity", maxOutputLength: number): Buffer {
  const name = encoding.trim().toLowerCase();
  if (body.length === 0 || !["gzip", "x-gzip", "deflate", "br"].includes(name)) return body;
  return (name === "br" ? brotliDecompressSync : unzipSync)(body, { maxOutputLength });
}

/** Converts unsafe integers to strings. A rounded 64-bit id would reference another record. */
export function quoteLongIntegers(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
  );
}

/** Replaces NUL and lone surrogates, which PostgreSQL rejects, and masks echoed `credentials`. */
export function sanitizeJson(value: Json, credentials: string[], depth = 0): Json {
  const sanitizeText = (text: string): string =>
    maskSecretSubstrings(text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD"), credentials);
  if (typeof value === "string") return sanitizeText(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth === MAX_DEPTH) return null;
  if (Array.isArray(value)) return value.map((item) => sanitizeJson(item, credentials, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, member = null]) => [
      sanitizeText(key),
      sanitizeJson(member, credentials, depth + 1),
    ]),
  );
}
