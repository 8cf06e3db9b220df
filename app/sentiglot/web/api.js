// A request is `{path, query, body}`. The same one is sent and shown as a curl command.

import { queryString } from "./address.js";

export const urlOf = ({ path, query = {} }) =>
  new URL(`v1/${path}${queryString(query)}`, location.href).href;

export const languagePath = (code, rest = "") => `languages/${encodeURIComponent(code)}${rest}`;

export async function send(request, signal) {
  const headers = { "Content-Type": "application/json" };
  const post = request.body && { method: "POST", headers, body: JSON.stringify(request.body) };
  const response = await fetch(urlOf(request), { ...post, signal }).catch(() => {
    throw new Error("The service did not answer. Check that it is running, and try again.");
  });
  const answer = await response.json().catch(() => null);
  signal?.throwIfAborted();
  if (response.ok && answer) return answer;
  throw new Error(answer?.detail ?? `The service answered with status ${response.status}.`);
}

/** The result of a request with one item, whose fault comes in its place. */
export async function sendOne(request, signal) {
  const [result] = (await send(request, signal)).results;
  if (result.error) throw new Error(result.error.detail);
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
  if (!request.body) return command;
  const body = quoted(visible(JSON.stringify(request.body)));
  return `${command} -H 'Content-Type: application/json' \\\n  -d ${body}`;
}
