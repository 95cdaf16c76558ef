// The Corrections page.

import { paged, request, send } from "./api.js";
import { badge, button, card, note, table, when } from "./dom.js";

export async function correctionsPage(reload) {
  const draw = (corrections) => [
    table(
      ["Title", "Final tags", "Saved", ""],
      corrections.map(({ id, title, keyphrases, created }) => [
        title || "Untitled",
        keyphrases.map((tag) => badge(tag)),
        when(created),
        button("Delete", () => request("DELETE", `/feedback/${id}`).then(reload), "quiet"),
      ]),
      "No corrections yet. Save one from the Extract page.",
    ),
    corrections.length > 0 && button("Make a corpus of them", makeCorpus, "primary"),
  ];
  const about = note("Texts with the tags that editors settled on, to train or evaluate on.");
  return card("Corrections", about, await paged("/feedback", draw));
}

async function makeCorpus() {
  await send("POST", "/feedback/corpus");
  location.hash = "train";
}
