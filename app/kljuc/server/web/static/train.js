// The Train page: corpora and their jobs.

import { capabilities, form, names, paged, request, send } from "./api.js";
import { button, card, field, fileButton, h, note, row, select, table, when } from "./dom.js";
import { jobsCard } from "./jobs.js";

export async function trainPage(reload) {
  const engine = select(names((await capabilities()).engines));
  const topics = h("input", { type: "number", min: 1, placeholder: "Automatic" });
  const upload = (file) => send("POST", "/corpora", form({ file })).then(reload);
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
      note("JSON Lines, JSON, CSV, TSV, XLSX or a zip of documents. Training changes nothing that is served until you promote the model."),
      row(
        field("Engine", engine),
        field("Topics", topics),
        h("span", { className: "gap" }),
        fileButton("Upload a corpus", ".jsonl,.ndjson,.json,.csv,.tsv,.xlsx,.zip", upload),
      ),
      await paged("/corpora", draw),
    ),
    await jobsCard(["train", "extract"]),
  ];
}
