// From an export to an answer: choosing a file, confirming its columns, and its summary.
//
// The service keeps nothing, so the file is sent again for each step.

import { change, current } from "../address.js";
import { send, ServiceError } from "../api.js";
import { count, counted, el, fill } from "../dom.js";
import { columnsForm } from "../file/columns.js";
import { reportView } from "../file/report.js";
import { task } from "../file/task.js";
import { uploadForDownload, uploadForJson, uploadForReport } from "../file/upload.js";
import { heading } from "../parts.js";

// The parameters of each route, beside the file's name.
const READING = [
  "encoding",
  "sheet",
  "no_header",
  "column",
  "language_column",
  "time",
  "by",
  "label_column",
];
const SCORING = [...READING, "language", "method"];
const SUMMARISING = [...SCORING, "every", "timezone", "date_order"];

const megabytes = (bytes) =>
  `${(bytes / 1e6).toLocaleString("en", { maximumFractionDigits: 1 })} MB`;

function dropZone(choose) {
  const onchange = () => {
    if (input.files.length) choose(input.files[0]);
    // Choosing the same file again, after editing it, must count as a change.
    input.value = "";
  };
  const input = el("input.unseen", { type: "file", onchange });
  const words = el("span");
  const node = el("label.drop", input, words);
  // A file that misses the zone would make the browser leave the page, so the whole page takes it.
  const onFile = (act) => (event) => {
    if (!node.isConnected || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    node.classList.toggle("over", event.type === "dragover");
    act?.(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", onFile());
  addEventListener("dragleave", onFile());
  addEventListener(
    "drop",
    onFile((file) => file && choose(file)),
  );
  return { node, say: (...text) => fill(words, text) };
}

function view() {
  let [service, file, form, report, share] = [];
  let requests = [];
  const [work, saving, zone] = [task(), task(), dropZone(choose)];
  const [about, formTitle] = [el("p.quiet"), el("summary")];
  const [setup, answer] = [el("details.setup", { hidden: true }), el("div")];

  function request(route, names, values, more = {}) {
    const query = Object.fromEntries(names.map((name) => [name, values[name]]));
    return { path: `files/${route}`, query: { name: file.name, ...query, ...more }, file };
  }

  function forgetReport() {
    saving.cancel();
    [report, requests] = [null, []];
    fill(answer);
    share(requests);
  }

  function choose(chosen) {
    if (!service) return;
    file = chosen;
    form = columnsForm(service, { reread: read, submit: summarise });
    setup.hidden = true;
    fill(setup, formTitle, form.node);
    zone.node.classList.add("filled");
    zone.say(el("b", el("bdi", file.name)), " ", el("span.button", "Choose another file"));
    about.hidden = true;
    read();
  }

  function read() {
    forgetReport();
    const offer = (found) => {
      const isFirst = setup.hidden;
      form.show(found);
      fill(
        formTitle,
        found ? `Check the columns of these ${counted(found.rows, "row")}` : "How the file is read",
      );
      [setup.hidden, setup.open] = [false, true];
      if (found && isFirst) form.focus();
    };
    const job = async (watch) => {
      if (file.size > service.max_bytes) {
        const limit = megabytes(service.max_bytes);
        const detail =
          `${file.name} has ${megabytes(file.size)}, and this service takes ${limit}. ` +
          "Delete the columns that you do not need, or use the command `sentiglot summarise`.";
        throw new ServiceError({ code: "too-large", detail });
      }
      offer(await uploadForJson(request("columns", READING, form.values()), watch));
    };
    work.run("Reading the file…", job, (error) => error.code === "invalid-input" && offer(null));
  }

  function summarise() {
    forgetReport();
    const values = form.values();
    const asked = request("summarise", SUMMARISING, values);
    const onStep = ({ done, rows }) =>
      work.tell(`Scored ${count(done)} of ${counted(rows, "row")}`, done / rows);
    const job = async (watch) => {
      const found = await uploadForReport(asked, { ...watch, onStep });
      report = reportView(found, values);
      requests = [asked, { ...scoredFile(values, "csv"), saved: true }];
      fill(answer, notes(found), report.node, downloads(values));
      setup.open = false;
      if (current().view !== "file") return;
      change({ group: null, period: null }, { typed: true });
      report.focus();
    };
    work.run(
      "Reading the file…",
      job,
      (error) => error.code === "ambiguous-dates" && form.askForDateOrder(),
    );
  }

  const scoredFile = (values, format) =>
    request("score", SCORING, values, { format, add: "probabilities", skip_bad_rows: true });

  function notes({ notes, faults }) {
    return el(
      "div.notes",
      faults.map((fault) => el("p.fault", fault)),
      el("p.quiet", notes.join(" ")),
    );
  }

  function downloads(values) {
    const save = (format) => {
      const name = `${file.name.replace(/\.\w+$/, "")}-scored.${format}`;
      const onBytes = (bytes) => saving.tell(`Received ${megabytes(bytes)}`);
      saving.run("Writing the scored file…", (watch) =>
        uploadForDownload(scoredFile(values, format), name, { ...watch, onBytes }),
      );
    };
    const button = (format) =>
      el("button", { type: "button", onclick: () => save(format) }, format);
    return el(
      "section.panel",
      el("h2", "Download the scored file"),
      el("p.chips", service.formats.map(button)),
      saving.node,
      el(
        "p.quiet",
        "It has every row that could be read, with its label, score and probabilities. In csv, a text that ",
        "starts with @, =, + or - gets an apostrophe, so that no spreadsheet runs it. The others keep every text as it is.",
      ),
    );
  }

  async function show(state, context) {
    ({ share } = context);
    share(requests);
    report?.show(state);
    if (service) return;
    service = await send({ path: "files" }, context.signal);
    fill(
      about,
      "CSV, Excel, Parquet, JSON or plain text, and the exports of Twitter, Mastodon, Bluesky and YouTube, ",
      `of up to ${megabytes(service.max_bytes)} and ${counted(service.max_rows, "row")}. `,
      "The file is sent to this service, which reads it and keeps nothing.",
    );
  }

  zone.say(el("b", "Drop a file here"), " or ", el("span.button", "choose one"));
  const panel = el("section.panel.answer", zone.node, about, setup, work.node);
  return {
    title: "Summarise a file",
    node: [heading("What does a whole file say?"), panel, answer],
    show,
  };
}

// The file and its report outlast a visit to another view, such as a text's explanation.
let kept;
export default () => (kept ??= view());
