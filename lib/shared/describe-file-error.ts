const MESSAGES_BY_ERROR_CODE: Partial<Record<string, string>> = {
  ENOENT: "there is no such file or directory",
  ENOTDIR: "part of that path is a file, not a directory",
  EEXIST: "a file is in the way",
  EISDIR: "it is a directory, not a file",
  EACCES: "this user has no permission",
  EPERM: "this user has no permission",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "this user's disk quota is used up",
  EFBIG: "the file is too large for this disk",
  ENAMETOOLONG: "the name is too long",
  EIO: "the disk failed",
};

/** Describes a file system error for an operator. Returns undefined for any other error. */
export function describeFileError(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error && "code" in error
    ? MESSAGES_BY_ERROR_CODE[String(error.code)]
    : undefined;
}
