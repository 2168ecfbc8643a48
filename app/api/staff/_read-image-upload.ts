import { parseFormData, readBodyBytes } from "@/app/_server/read-body";
import { IMAGE_REQUIREMENTS_MESSAGE, MAX_IMAGE_BYTES } from "@/lib/features/settings";
import { toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";

/** Allows for the multipart boundaries, the file name and `version`. */
const MULTIPART_OVERHEAD_BYTES = 4096;

/** Reads the body itself, because an image can exceed `MAX_BODY_BYTES`. */
export async function readImageUpload(
  request: Request,
  fieldName: string,
): Promise<Result<{ bytes: Buffer<ArrayBuffer>; version: string }>> {
  const body = await readBodyBytes(request, MAX_IMAGE_BYTES + MULTIPART_OVERHEAD_BYTES);
  const formData = "error" in body ? null : await parseFormData(request, body);
  const file = formData?.get(fieldName);
  const version = formData?.get("version") ?? "";
  if (!(file instanceof File) || typeof version !== "string")
    return toFieldFailure(fieldName, IMAGE_REQUIREMENTS_MESSAGE);
  return toSuccess({ bytes: Buffer.from(await file.arrayBuffer()), version });
}
