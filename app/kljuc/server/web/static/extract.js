// The Extract page: a text beside its phrases, which an editor can correct.

import { capabilities, form, modelChoices, names, send } from "./api.js";
import { announce, attempt, button, card, field, fileButton, fill, h, loading, note, row, select } from "./dom.js";
import { focusOn, highlighted } from "./highlight.js";
import { SAMPLE } from "./sample.js";

const SURE = 0.2; // phrases that score this much start out accepted
const title = h("input", { lang: "hr", value: SAMPLE.title });
const text = h("textarea", { lang: "hr", value: SAMPLE.text, rows: 5 });

export async function extractPage() {
  const models = await modelChoices();
  const methods = names((await capabilities()).methods);
  const sides = [methods, [["", "Nothing"], ...methods]].map((choices) => ({
    method: select(choices),
    model: select(models),
  }));
  const results = h("div", {}, loading());

  async function extract() {
    const sent = { title: title.value, text: text.value };
    const asked = sides.filter((side) => side.method.value).map(({ method, model }) =>
      send("POST", "/extract", { ...sent, method: method.value, model: model.value, explain: true }));
    fill(results, drawResults(sent, await Promise.all(asked).finally(() => fill(results))));
  }
  async function open(file) {
    text.value = (await send("POST", "/extract/file", form({ file, top_k: 1 }))).text;
    title.value = "";
    await extract();
  }

  const go = button("Find keyphrases", extract, "primary");
  const editor = card(
    null,
    field("Title", title),
    field("Text", text),
    row(
      field("Method", sides[0].method),
      field("Model", sides[0].model),
      field("Compare with", sides[1].method),
      field("Its model", sides[1].model),
      h("span", { className: "gap" }),
      fileButton("Open or drop a file", ".txt,.html,.htm,.pdf,.docx", open),
      go,
    ),
  );
  editor.ondragover = (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  };
  editor.ondrop = (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    attempt(() => open(file), go);
  };
  editor.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) go.click();
  };
  attempt(extract, go);
  return [editor, results];
}

function drawResults(sent, replies) {
  const all = replies.flatMap((reply) => reply.keyphrases);
  const article = h(
    "article",
    { lang: "hr" },
    h("h3", {}, highlighted(sent.title, "title", all)),
    h("p", {}, highlighted(sent.text, "text", all)),
  );
  const topics = replies[0].topics.map(({ weight, words }) =>
    h("li", {}, h("b", {}, `${Math.round(100 * weight)}%`), words.slice(0, 6).join(", ")));
  const focus = (keyphrase) => focusOn(article, all.indexOf(keyphrase));
  return h(
    "div",
    { className: `results of-${replies.length}` },
    card(null, article, topics.length > 0 && [h("h2", {}, "Topics"), h("ul", { className: "topics" }, topics)]),
    replies.map((reply) => drawPhrases(sent, reply, focus)),
  );
}

function drawPhrases(sent, reply, focus) {
  const list = h("ol", { className: "phrases" });
  const add = (keyphrase, checked) => {
    const { phrase, tag, score, reasons = [] } = keyphrase;
    const enter = () => focus(keyphrase);
    const label = h(
      "label",
      {},
      h("input", { type: "checkbox", checked, value: tag ?? phrase, onfocus: enter }),
      h("span", {}, h("b", { lang: "hr" }, phrase), h("small", {}, reasons.map((own) => own.reason).join(" · "))),
      score != null && [h("meter", { value: score, aria: { hidden: true } }), h("data", {}, score.toFixed(2))],
    );
    list.append(h("li", { onmouseenter: enter, onmouseleave: () => focus(null) }, label));
  };
  reply.keyphrases.forEach((keyphrase, place) => add(keyphrase, keyphrase.score >= SURE || place < 3));

  const own = h("input", { placeholder: "Add a tag and press Enter", aria: { label: "Add a tag" } });
  own.onkeydown = ({ key }) => {
    if (key !== "Enter" || !own.value.trim()) return;
    add({ phrase: own.value.trim() }, true);
    own.value = "";
  };
  const tags = () => [...list.querySelectorAll(":checked")].map((box) => box.value);
  async function copy() {
    if (!navigator.clipboard) return announce(`Copying needs HTTPS. The tags: ${tags().join(", ")}`);
    await navigator.clipboard.writeText(tags().join(", "));
    announce("The ticked tags are copied.", "done");
  }
  async function save() {
    await send("POST", "/feedback", { ...sent, keyphrases: tags() });
    announce("The text is saved with the ticked tags.", "done");
  }
  return card(
    "Keyphrases",
    note(`${reply.method} · model ${reply.model} · ${reply.tagger} tagger`),
    !reply.keyphrases.length && h("p", { className: "empty" }, "No keyphrases were found."),
    list,
    own,
    row(button("Copy tags", copy, "primary"), button("Save correction", save)),
  );
}
