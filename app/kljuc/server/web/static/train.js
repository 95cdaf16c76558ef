// The Train page: corpora and their jobs.

import { capabilities, form, names, paged, request, send } from "./api.js";
import { button, card, field, fileButton, h, note, row, select, table, when } from "./dom.js";
import { jobsCard } from "./jobs.js";

const KINDS = ".jsonl,.ndjson,.json,.csv,.tsv,.xlsx,.xls,.ods,.xml,.gz,.zip";
let lastUpload = null; // its reply is shown once, when the page is drawn again

// How a file was read: its columns, and what was left out.
function reportCard({ name, columns, unused_columns: unused, skipped, faults, warnings }) {
  const used = Object.entries(columns).map(([heading, field]) => `${heading} → ${field}`);
  const list = (lines) => lines.length > 0 && h("ul", {}, lines.map((line) => h("li", {}, line)));
  return card(
    `How ${name} was read`,
    used.length > 0 && note(`Columns: ${used.join(", ")}.`),
    unused.length > 0 && note(`Not used: ${unused.join(", ")}.`),
    list(warnings),
    note(skipped ? `Rows and files left out: ${skipped}.` : "No row or file was left out."),
    list(skipped > faults.length ? [...faults, "…"] : faults),
  );
}

export async function trainPage(reload) {
  const engine = select(names((await capabilities()).engines));
  const topics = h("input", { type: "number", min: 1, placeholder: "Automatic" });
  const uploaded = lastUpload;
  lastUpload = null;
  const upload = async (file) => {
    lastUpload = await send("POST", "/corpora", form({ file }));
    await reload();
  };
  const actions = ({ id, name }) => {
    const training = () => ({ corpus: id, engine: engine.value, topics: topics.valueAsNumber || null });
    const remove = () =>
      confirm(`Delete ${name} and every stored copy of its text?`) &&
      request("DELETE", `/corpora/${id}`).then(reload);
    return row(
      button("Train", () => send("POST", "/train", training()).then(reload), "primary"),
      button("Extract all", () => send("POST", `/corpora/${id}/extract`).then(reload)),
      button("Delete", remove, "quiet"),
    );
  };
  const draw = (corpora) =>
    table(
      ["Corpus", "Documents", "Tagged", "Uploaded", ""],
      corpora.map((own) => [own.name, own.documents, own.labelled, when(own.created), actions(own)]),
      "No corpora yet. Upload an archive to train on.",
    );
  return [
    card(
      "Corpora",
      note("JSON Lines, JSON, CSV, TSV, a workbook, a WordPress export, or a zip of those or of documents. Training changes nothing that is served until you promote the model."),
      row(
        field("Engine", engine),
        field("Topics", topics),
        h("span", { className: "gap" }),
        fileButton("Upload a corpus", KINDS, upload),
      ),
      await paged("/corpora", draw),
    ),
    uploaded && reportCard(uploaded),
    await jobsCard(["train", "extract"]),
  ];
}
