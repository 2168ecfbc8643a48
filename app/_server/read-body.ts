import { validateStorableJson } from "@/lib/platform/db/validate-storable-json";
import { toFailure, type Failure } from "@/lib/shared/result";
import { createBadRequestError } from "./http-errors";

export const MAX_BODY_BYTES = 64 * 1024;

function createBodyTooLargeError(maxBytes: number): Failure {
  return toFailure("BODY_TOO_LARGE", `The request is over the limit of ${maxBytes / 1024} KB.`);
}

function getMediaType(request: Request): string {
  return request.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";
}

export function isReadRequest({ method }: Request): boolean {
  return method === "GET" || method === "HEAD";
}

export function isFormPost(request: Request): boolean {
  return ["application/x-www-form-urlencoded", "multipart/form-data"].includes(
    getMediaType(request),
  );
}

/** Stops reading at `maxBytes`, regardless of Content-Length. */
export async function readBodyBytes(
  request: Request,
  maxBytes = MAX_BODY_BYTES,
): Promise<Buffer<ArrayBuffer> | Failure> {
  if (Number(request.headers.get("content-length")) > maxBytes)
    return createBodyTooLargeError(maxBytes);
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    size += read.value.length;
    if (size > maxBytes) return createBodyTooLargeError(maxBytes);
    chunks.push(read.value);
  }
  return Buffer.concat(chunks);
}

/** Returns null if `bytes` are not a valid form body. */
export function parseFormData(
  request: Request,
  bytes: Buffer<ArrayBuffer>,
): Promise<FormData | null> {
  return new Response(bytes, { headers: request.headers }).formData().catch(() => null);
}

export interface RequestInput {
  /** Flat for a query or a form, whose repeated fields keep their last value. */
  value: unknown;
  formData?: FormData;
}

async function parseInput(request: Request, bytes: Buffer<ArrayBuffer>): Promise<RequestInput> {
  if (isReadRequest(request))
    return { value: Object.fromEntries(new URL(request.url).searchParams) };
  if (bytes.length === 0) return { value: {} };
  const body = new Response(bytes, { headers: request.headers });
  if (!isFormPost(request)) return { value: await body.json() };
  const formData = await body.formData();
  return { value: Object.fromEntries(formData), formData };
}

/** Reads a GET's query, or the body as a form or as JSON. */
export async function readRequestInput(request: Request): Promise<RequestInput | Failure> {
  const bytes = await readBodyBytes(request);
  if ("error" in bytes) return bytes;
  const input = await parseInput(request, bytes).catch(() => null);
  if (!input) {
    return createBadRequestError(
      `The body is not ${isFormPost(request) ? "a valid form" : "valid JSON"}.`,
    );
  }
  const storageError = validateStorableJson(input.formData ? [...input.formData] : input.value);
  return storageError ? createBadRequestError(storageError) : input;
}
