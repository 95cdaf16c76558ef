// The Evaluations page: runs, one run, or two compared.

import { blobUrl, capabilities, download, get, items, modelChoices, names, paged, send } from "./api.js";
import { badge, button, card, field, h, note, percent, row, select, table, when } from "./dom.js";
import { jobsCard } from "./jobs.js";

export async function evaluationsPage(reload, run, other) {
  if (other) return comparison(run, other);
  if (run) return details(run);
  return [await starter(reload), await runs(), await jobsCard(["evaluate"], reload)];
}

async function starter(reload) {
  const corpora = (await items("/corpora")).filter((own) => own.labelled);
  if (!corpora.length) return card("New run", note("Upload a corpus with tags on the Train page first."));
  const corpus = select(corpora.map((own) => [own.id, `${own.name} (${own.labelled})`]));
  const model = select(await modelChoices());
  const { methods } = await capabilities();
  const sweepable = methods.filter(({ sweep }) => Object.keys(sweep).length);
  const method = select([...names(methods), ...names(sweepable).map((name) => `${name} sweep`)]);
  function start() {
    const [name, swept] = method.value.split(" ");
    const sweep = swept && sweepable.find((choice) => choice.name === name).sweep;
    const body = { corpus: corpus.value, model: model.value, method: name, sweep };
    return send("POST", "/evaluations", body).then(reload);
  }
  const fields = [field("Corpus", corpus), field("Model", model), field("Method", method)];
  return card("New run", row(fields, button("Evaluate", start, "primary")));
}

async function runs() {
  const cells = ({ id, created, method, model, summary }) => [
    h("input", { type: "checkbox", value: id, aria: { label: `Compare run ${id}` } }),
    h("a", { href: `#evaluations/${id}` }, when(created)),
    method,
    model,
    summary.documents,
    percent(summary.strict?.["F1@5"].mean),
    percent(summary.lenient?.F1),
  ];
  const headers = ["", "Run", "Method", "Model", "Documents", "Strict F1@5", "Lenient F1"];
  const list = await paged("/evaluations", (all) => [
    table(headers, all.map(cells), "No runs yet."),
    all.length > 1 && button("Compare two", compare),
  ]);
  function compare() {
    const ticked = [...list.querySelectorAll(":checked")].map((box) => box.value);
    if (ticked.length !== 2) throw new Error("Tick two runs on the same corpus.");
    location.hash = `evaluations/${ticked.join("/")}`;
  }
  return card("Runs", list);
}

const interval = ({ low, high }) => `${percent(low)} to ${percent(high)}`;
const named = (run) => [run.method, run.model].filter(Boolean).join(" with ");

async function comparison(first, second) {
  const paths = [first, second, `${first}/compare/${second}`];
  const [one, other, gaps] = await Promise.all(paths.map((path) => get(`/evaluations/${path}`)));
  const rows = Object.entries(gaps).map(([name, gap]) => [name, percent(gap.mean), interval(gap), gap.p_value, gap.documents]);
  return card(
    "Two runs compared",
    note(`${named(one)}, less ${named(other)}, in points.`),
    table(["Measure", "Difference", "95% interval", "p", "Documents"], rows),
  );
}

async function details(id) {
  const path = `/evaluations/${id}`;
  const run = await get(path);
  const { strict, lenient, seen_documents: seen, documents, reason } = run.summary;
  const { errors, sweep, importances } = run.details;
  const figure = (name, value, hint) => h("li", {}, h("small", {}, name), h("b", {}, percent(value)), h("small", {}, hint));
  const figures = [
    strict && ["F1@5", "R@10", "MAP", "nDCG"].map((name) => figure(`Strict ${name}`, strict[name].mean, interval(strict[name]))),
    lenient && figure("Lenient F1", lenient.F1, `P ${percent(lenient.P)}, R ${percent(lenient.R)}`),
  ];
  const causes = Object.entries(errors).map(([cause, { count, examples }]) =>
    [cause, count, examples.map((own) => badge(own.phrase))]);
  const cells = (own) => [
    [`${own.id}`, own.seen && badge("seen in training")],
    own.predicted.map((phrase) => badge(phrase, own.hits.includes(phrase) ? "succeeded hit" : "")),
    Object.entries(own.misses).map(([phrase, cause]) => h("div", {}, badge(phrase, "failed"), h("small", {}, cause))),
  ];
  return [
    card(
      named(run),
      note(reason ?? `${documents} documents; ${seen} more are left out because the model has seen their tags.`),
      h("ul", { className: "grid figures" }, figures),
    ),
    sweep && (await curves(path)),
    card("Why tags were missed", table(["Cause", "Tags", "Examples"], causes, "Nothing was missed.")),
    importances && card("What moves the ranker", row(Object.entries(importances).map(([name, share]) => badge(`${name} ${percent(share)}%`)))),
    card(
      "Documents",
      await paged(`${path}/documents`, (all) => table(["Id", "Found", "Missed"], all.map(cells))),
      download("Download CSV", `${path}/tables/documents.csv`, `${id}.csv`),
    ),
  ];
}

async function curves(path) {
  const picture = async (axis) =>
    h("img", { src: await blobUrl(`${path}/curves/${axis}.svg`), alt: `Precision and recall against ${axis}` });
  const pictures = h("div", { className: "curves" }, await Promise.all(["t2", "n"].map(picture)));
  return card("Sweep", pictures, download("Download every point", `${path}/tables/points.csv`, "sweep.csv"));
}
