import { toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";

/** Small, because customers' pages load these images on every request. */
export const MAX_IMAGE_BYTES = 256 * 1024;

export const IMAGE_REQUIREMENTS_MESSAGE = `Choose a PNG, JPEG or WebP image of at most ${MAX_IMAGE_BYTES / 1024} KB.`;

/** Each format's magic bytes, in hex. SVG is excluded because it can contain scripts. */
const FILE_SIGNATURES = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/webp": /^52494646.{8}57454250/,
};

export const IMAGE_MEDIA_TYPES = Object.keys(FILE_SIGNATURES);

/** Detects the media type from `bytes`, ignoring the upload's file name and Content-Type. */
export function parseImage(
  bytes: Buffer<ArrayBuffer>,
  fieldName: string,
): Result<{ mediaType: string; bytes: Buffer<ArrayBuffer> }> {
  const prefix = bytes.toString("hex", 0, 12);
  const [mediaType] =
    Object.entries(FILE_SIGNATURES).find(([, signature]) => signature.test(prefix)) ?? [];
  return mediaType && bytes.length <= MAX_IMAGE_BYTES
    ? toSuccess({ mediaType, bytes })
    : toFieldFailure(fieldName, IMAGE_REQUIREMENTS_MESSAGE);
}
