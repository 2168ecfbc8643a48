/** `fileName` is not escaped, so it must not contain user input. */
export function createDownloadResponse(
  fileName: string,
  contentType: string,
  body: BodyInit,
): Response {
  return new Response(body, {
    headers: {
      "content-type": contentType,
      "content-disposition": `attachment; filename="${fileName}"`,
    },
  });
}

export function createJsonDownloadResponse(name: string, data: object): Response {
  const text = `${JSON.stringify(data, null, 2)}\n`;
  return createDownloadResponse(`${name}.json`, "application/json; charset=utf-8", text);
}
