// Sending a file to the service. Unlike `fetch`, XMLHttpRequest tells how much has been sent.

import { ServiceError, urlOf } from "../api.js";

/** `request` is `{path, query, file}`. It gives the finished XMLHttpRequest, unless it failed. */
async function upload(request, responseType, { signal, onSent, onReceived }) {
  const http = new XMLHttpRequest();
  http.open("POST", urlOf(request));
  http.setRequestHeader("Content-Type", "application/octet-stream");
  http.responseType = responseType;
  http.upload.onprogress = ({ loaded, total }) => onSent(loaded / total);
  http.onprogress = ({ loaded }) => onReceived?.(http, loaded);
  signal.addEventListener("abort", () => http.abort());
  await new Promise((resolve) => {
    http.onloadend = resolve;
    http.send(request.file);
  });
  signal.throwIfAborted();
  if (http.status === 200) return http;
  if (http.status)
    throw await ServiceError.of(new Response(http.response, { status: http.status }));
  // A browser refuses to send a file that has changed on disk since it was chosen.
  const isReadable = await request.file
    .slice(0, 1)
    .text()
    .then(
      () => true,
      () => false,
    );
  if (isReadable) throw new ServiceError();
  throw new ServiceError({
    detail: `${request.file.name} has changed or cannot be read. Choose it again.`,
  });
}

export const uploadForJson = async (request, watch) =>
  JSON.parse((await upload(request, "text", watch)).response);

/** The answer is a line for each step, which `onStep` gets, and then the report or an error. */
export async function uploadForReport(request, { onStep, ...watch }) {
  // Until the last line is whole, the one before it counts.
  const lastLine = (http) => JSON.parse(http.response.split("\n").at(-2) ?? "{}");
  const onReceived = (http) => {
    const { progress } = lastLine(http);
    if (progress) onStep(progress);
  };
  const { report, error } = lastLine(await upload(request, "text", { ...watch, onReceived }));
  if (!report) throw new ServiceError(error);
  return report;
}

/** Saves the answer among the user's downloads. `onBytes` is told how much of it has come. */
export async function uploadForDownload(request, name, { onBytes, ...watch }) {
  const { response } = await upload(request, "blob", {
    ...watch,
    onReceived: (_, bytes) => onBytes(bytes),
  });
  const href = URL.createObjectURL(response);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
