// The latest jobs, redrawn while any is unfinished.

import { download, get, send } from "./api.js";
import { badge, button, card, fill, h, table, when } from "./dom.js";

const isOpen = (job) => ["queued", "running"].includes(job.status);

export async function jobsCard(kinds, onEnded = () => {}) {
  const box = h("div");
  const bars = new Map();
  let drawn;
  async function update() {
    const jobs = (await get("/jobs")).items.filter((job) => kinds.includes(job.kind)).slice(0, 8);
    // Only a change of status redraws the rows, which would take the keyboard's focus away.
    const statuses = jobs.map((job) => job.id + job.status).join();
    if (statuses !== drawn) {
      if (drawn && !jobs.some(isOpen)) onEnded();
      fill(box, table(["Job", "Started", "Status", "Outcome"], jobs.map(cells), "No jobs yet."));
      drawn = statuses;
    }
    for (const job of jobs.filter(isOpen)) {
      fill(bars.get(job.id), h("progress", { value: job.progress }), job.stage);
    }
    if (jobs.some(isOpen)) later();
  }
  const later = () => setTimeout(() => box.isConnected && update().catch(later), 700);
  function cells(job) {
    bars.set(job.id, h("span", { className: "progress" }));
    const cancel = button("Cancel", () => send("POST", `/jobs/${job.id}/cancel`), "quiet");
    const state = isOpen(job) ? [bars.get(job.id), cancel] : outcome(job);
    return [job.kind, when(job.created), badge(job.status, job.status), state];
  }
  await update();
  return card("Jobs", box);
}

function outcome({ id, kind, result, error }) {
  if (!result) return error;
  if (kind === "extract") return download("Download CSV", `${result.download}?format=csv`, `${id}.csv`);
  if (kind === "evaluate") return h("a", { href: `#evaluations/${id}` }, "See the run");
  return [h("a", { href: `#models/${result.model}` }, result.model), " ", verdict(result.scores)];
}

// A model of the first release has figures but no verdict, and they may be a stand-in's.
export const verdict = (scores) => ("better" in scores ? scores.reason : "");
