import { MAX_BODY_BYTES, parseFormData } from "@/app/_server/read-body";
import { formatFileSize, getUploadLimitBytes } from "@/lib/features/imports";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";

/** Unlike `readBodyBytes`, this holds the body once. Pages that are never written take no memory. */
export async function readUpload(request: Request): Promise<Result<Buffer<ArrayBuffer>>> {
  const limitBytes = getUploadLimitBytes();
  const tooLarge = toFailure(
    "BODY_TOO_LARGE",
    `The file is over the limit of ${formatFileSize(limitBytes)}.`,
  );
  if (Number(request.headers.get("content-length")) > limitBytes) return tooLarge;
  const body = Buffer.allocUnsafe(limitBytes);
  let byteCount = 0;
  const reader = request.body?.getReader();
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    if (byteCount + read.value.length > limitBytes) return tooLarge;
    body.set(read.value, byteCount);
    byteCount += read.value.length;
  }
  return toSuccess(body.subarray(0, byteCount));
}

interface MultipartUpload {
  fields: Record<string, string>;
  /** `bytes` is a view of the request's body. */
  file?: { name: string; bytes: Buffer };
}

const FILE_PART_HEADERS = /^content-disposition:.*\bfilename\*?=.*\r\n(?:.+\r\n)*\r\n/im;

/**
 * Null unless `body` is a valid multipart form. `formData()` peaks at about eight times the size of
 * its input, so it is given the form without the content of the first file.
 */
export async function parseMultipart(
  request: Request,
  body: Buffer<ArrayBuffer>,
): Promise<MultipartUpload | null> {
  const contentType = request.headers.get("content-type") ?? "";
  const boundary = /^multipart\/form-data;.*\bboundary="?([^";]+)/i.exec(contentType)?.[1];
  if (!boundary) return null;
  const headers = FILE_PART_HEADERS.exec(body.toString("latin1", 0, MAX_BODY_BYTES));
  const fileStart = headers ? headers.index + headers[0].length : 0;
  const fileEnd = headers ? body.indexOf(`\r\n--${boundary}`, fileStart) : 0;
  if (fileEnd === -1 || body.length - (fileEnd - fileStart) > MAX_BODY_BYTES) return null;
  const envelope = Buffer.concat([body.subarray(0, fileStart), body.subarray(fileEnd)]);
  const form = await parseFormData(request, envelope);
  if (!form) return null;

  const upload: MultipartUpload = { fields: {} };
  for (const [key, value] of form) {
    if (typeof value === "string") upload.fields[key] = value;
    else upload.file ??= { name: value.name, bytes: body.subarray(fileStart, fileEnd) };
  }
  return upload;
}
