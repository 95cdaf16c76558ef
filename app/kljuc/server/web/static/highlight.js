// A field's text with its phrases marked.

import { h } from "./dom.js";

// Offsets count code points, and phrases may overlap, so the text is cut wherever one begins or
// ends, and each piece names all the phrases that cover it.
export function highlighted(text, field, keyphrases) {
  const edges = new Map();
  keyphrases.forEach(({ occurrences }, phrase) => {
    for (const { start, end } of occurrences.filter((own) => own.field === field)) {
      for (const [at, step] of [[start, 1], [end, -1]]) {
        edges.set(at, [...(edges.get(at) ?? []), [phrase, step]]);
      }
    }
  });
  const points = Array.from(text);
  const depth = keyphrases.map(() => 0);
  let from = 0;
  return [...new Set([...edges.keys(), points.length])].sort((a, b) => a - b).map((to) => {
    const piece = points.slice(from, to).join("");
    const open = depth.flatMap((count, phrase) => (count ? [phrase] : []));
    for (const [phrase, step] of edges.get(to) ?? []) depth[phrase] += step;
    from = to;
    return open.length ? h("mark", { data: { phrases: open.join(" ") } }, piece) : piece;
  });
}

export function focusOn(article, phrase) {
  for (const mark of article.querySelectorAll("mark")) {
    mark.classList.toggle("focus", mark.dataset.phrases.split(" ").includes(`${phrase}`));
  }
}
