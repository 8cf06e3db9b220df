// A request is `{path, query, body}`, or has a `file` for its body.
// The same one is sent and shown as a curl command.

import { queryString } from "./address.js";

export const urlOf = ({ path, query = {} }) =>
  new URL(`v1/${path}${queryString(query)}`, location.href).href;

export const languagePath = (code, rest = "") => `languages/${encodeURIComponent(code)}${rest}`;

// A service that has not answered a small request after this many milliseconds has hung.
const PATIENCE = 20_000;

/** A fault of the service or of the request, in words for the user. */
export class ServiceError extends Error {
  /** `problem` is the service's own document. Without one, it did not answer. */
  constructor(problem = null) {
    super(problem?.detail ?? "The service did not answer. Check that it is running.");
    this.code = problem?.code;
    this.mayPass = !problem || problem.status >= 500;
  }

  /** For a response with the status of an error. A proxy's may hold no problem document. */
  static async of(response) {
    const { status } = response;
    const problem = await response.json().catch(() => null);
    return new ServiceError({
      status,
      detail: `The service answered with status ${status}.`,
      ...problem,
    });
  }
}

export async function send(request, signal) {
  const headers = { "Content-Type": "application/json" };
  const post = request.body && { method: "POST", headers, body: JSON.stringify(request.body) };
  const limited = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE)]);
  const response = await fetch(urlOf(request), { ...post, signal: limited }).catch(() => null);
  if (response && !response.ok) throw await ServiceError.of(response);
  const answer = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (!answer) throw new ServiceError();
  return answer;
}

/** The result of a request with one item, whose fault comes in its place. */
export async function sendOne(request, signal) {
  const [result] = (await send(request, signal)).results;
  if (result.error) throw new ServiceError(result.error);
  return result;
}

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

// Control and direction characters would act on a terminal, or hide what the command says.
const visible = (json) =>
  json.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export function curl(request) {
  const command = `curl ${request.saved ? "-OJ " : ""}${quoted(urlOf(request))}`;
  if (request.file)
    return `${command} \\\n  --data-binary ${quoted(`@./${visible(request.file.name)}`)}`;
  if (!request.body) return command;
  const body = quoted(visible(JSON.stringify(request.body)));
  return `${command} -H 'Content-Type: application/json' \\\n  -d ${body}`;
}
