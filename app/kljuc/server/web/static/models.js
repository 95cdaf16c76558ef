// The Models page: versions, promotion and topics.

import { get, items, paged, request, send } from "./api.js";
import { badge, button, card, field, fill, h, note, row, table, when } from "./dom.js";
import { verdict } from "./jobs.js";

export async function modelsPage(reload, chosen = "default") {
  const [aliases, serving] = await Promise.all([items("/aliases"), get("/models/default")]);
  function cells({ version, created, lineage }) {
    const names = aliases.filter((alias) => alias.model === version).map((alias) => alias.name);
    const promote = () => send("PUT", "/aliases/default", { model: version }).then(reload);
    const remove = async () => {
      if (!confirm(`Delete model ${version}?`)) return;
      await request("DELETE", `/models/${version}`);
      if (chosen === version) location.hash = "models";
      else reload();
    };
    const older = new Date(created) < new Date(serving.created);
    return [
      [h("a", { href: `#models/${version}` }, version), names.map((name) => badge(name, "succeeded"))],
      when(created),
      [
        `${lineage.documents} documents, ${lineage.topics} ${lineage.engine} topics`,
        h("small", {}, lineage.parent ? `from ${lineage.parent}, ${lineage.tagger} tagger` : "shipped"),
      ],
      [verdict(lineage.scores), h("small", {}, `coherence ${lineage.scores.coherence ?? "–"}`)],
      row(
        version !== serving.version && button(older ? "Roll back" : "Promote", promote, "primary"),
        !names.length && lineage.parent && button("Delete", remove, "quiet"),
      ),
    ];
  }
  const draw = (models) => table(["Version", "Added", "Lineage", "Scores", ""], models.map(cells));
  const about = note("Requests that name no model get the one marked default.");
  return [card("Models", about, await paged("/models", draw)), await topicBrowser(chosen)];
}

async function topicBrowser(model) {
  const topics = (await get(`/models/${model}/topics?words=12`)).items;
  const [search, grid] = [h("input", { type: "search" }), h("ul", { className: "grid", lang: "hr" })];
  search.oninput = () => {
    const shown = topics.filter(({ words }) => words.join(" ").toLowerCase().includes(search.value.toLowerCase()));
    const cells = shown.map(({ id, words }) =>
      h("li", {}, h("b", {}, `${id} · ${words.slice(0, 3).join(", ")}`), h("small", {}, words.slice(3).join(", "))));
    fill(grid, shown.length ? cells : h("li", {}, "No topic has that word."));
  };
  search.oninput();
  return card(`Topics of ${model}`, row(field("Find a word", search)), grid);
}
