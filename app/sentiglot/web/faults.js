// Telling the user what went wrong.

import { ServiceError } from "./api.js";
import { el } from "./dom.js";

/** The message, and a button that calls `retry` if the fault may pass. */
export function explanation(error, retry) {
  const isExpected = error instanceof ServiceError;
  if (!isExpected) reportError(error);
  const message = isExpected
    ? error.message
    : "The page failed. The browser's console has the cause.";
  const button = el("button", { type: "button", onclick: retry }, "Try again");
  return [el("span", message), (!isExpected || error.mayPass) && button];
}
