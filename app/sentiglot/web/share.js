// The link to the current view, and the curl commands that give its data.

import { curl } from "./api.js";
import { el, fill } from "./dom.js";

function copyable(what) {
  const text = el("pre", { tabindex: 0, role: "group", "aria-label": what });
  const button = el("button", { type: "button", "aria-live": "polite", onclick: copy });
  const reset = () => fill(button, `Copy ${what}`);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text.textContent);
      fill(button, "Copied");
    } catch {
      // Browsers lend the clipboard only to pages on HTTPS or localhost.
      getSelection().selectAllChildren(text);
      fill(button, "Press Ctrl+C");
    }
    setTimeout(reset, 2000);
  }
  return { node: el(`div.copyable.${what}`, text, reset()), text };
}

export function sharing(node) {
  const [address, command] = [copyable("link"), copyable("curl")];
  fill(node, el("section.share", el("h2", "Share this, or script it"), address.node, command.node));
  return (requests) => {
    node.hidden = !requests.length;
    // A link cannot hold the user's file.
    address.node.hidden = requests.some((request) => request.file);
    fill(address.text, location.href);
    fill(command.text, requests.map(curl).join("\n"));
  };
}
