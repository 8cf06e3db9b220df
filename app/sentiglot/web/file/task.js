// One long job at a time, with its progress, a way to cancel it, and its fault.

import { el, fill } from "../dom.js";
import { explanation } from "../faults.js";

export function task() {
  let [work, starter] = [null, null];
  const [words, bar] = [el("span"), el("progress", { max: 1, "aria-label": "Progress" })];
  const cancel = () => {
    work?.abort();
    running.hidden = true;
    fill(fault);
  };
  const onclick = () => {
    cancel();
    starter.focus();
  };
  const button = el("button", { type: "button", onclick }, "Cancel");
  const running = el("div.running", { hidden: true }, words, bar, button);
  const fault = el("p.fault", { role: "alert" });

  /** Without a share, the bar only shows that something goes on. */
  function tell(text, share = null) {
    fill(words, text);
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
  }

  /** `job` gets `{signal, onSent}`. `waiting` is what to say once the file has been sent. */
  async function run(waiting, job, onFault = () => {}) {
    cancel();
    starter = document.activeElement;
    const { signal } = (work = new AbortController());
    const onSent = (share) => (share < 1 ? tell("Sending the file…", share) : tell(waiting));
    onSent(0);
    running.hidden = false;
    running.scrollIntoView({ block: "nearest" });
    try {
      await job({ signal, onSent });
    } catch (error) {
      if (signal.aborted) return;
      fill(
        fault,
        explanation(error, () => run(waiting, job, onFault)),
      );
      onFault(error);
    }
    if (!signal.aborted) running.hidden = true;
  }

  return { node: el("div", running, fault), run, tell, cancel };
}
