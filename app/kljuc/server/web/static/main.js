// Signing in, and moving between the pages.

import { get, session, setKey } from "./api.js";
import { correctionsPage } from "./corrections.js";
import { announce, button, card, field, fill, h, loading, note } from "./dom.js";
import { evaluationsPage } from "./evaluations.js";
import { extractPage } from "./extract.js";
import { modelsPage } from "./models.js";
import { trainPage } from "./train.js";

const PAGES = {
  extract: ["Extract", extractPage],
  corrections: ["Corrections", correctionsPage],
  train: ["Train", trainPage],
  models: ["Models", modelsPage],
  evaluations: ["Evaluations", evaluationsPage],
};
const [main, nav] = [document.querySelector("main"), document.querySelector("nav")];
let latest = 0;

async function show() {
  const [wanted, ...rest] = location.hash.slice(1).split("/").map(encodeURIComponent);
  const turn = ++latest;
  announce(null);
  fill(main, loading());
  let content;
  try {
    Object.assign(session, await get("/session"));
    const names = session.scope === "admin" ? Object.keys(PAGES) : ["extract"];
    const name = names.includes(wanted) ? wanted : "extract";
    drawNavigation(names, name);
    content = await PAGES[name][1](show, ...rest);
  } catch (error) {
    content = [401, 403].includes(error.status) ? signIn() : failure(error);
  }
  if (turn === latest) fill(main, content);
}

function drawNavigation(names, current) {
  document.title = `${PAGES[current][0]} · Ključ`;
  const link = (name) =>
    h("a", { href: `#${name}`, aria: { current: name === current && "page" } }, PAGES[name][0]);
  const signOut = () => {
    setKey(null);
    location.reload();
  };
  fill(nav, names.map(link), h("a", { href: "/docs" }, "API"), session.key && button("Sign out", signOut, "quiet"));
}

function failure(error) {
  return card("This page could not be loaded", note(error.message), button("Try again", show));
}

function signIn() {
  const key = h("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*" });
  const onsubmit = (event) => {
    event.preventDefault();
    setKey(key.value.trim());
    get("/session").then(show, () => announce("That key was not accepted."));
  };
  fill(nav);
  const help = note("This service needs a key. Its administrator makes one with “kljuc keys create”.");
  const submit = h("button", { className: "primary" }, "Sign in");
  return h("form", { className: "narrow", onsubmit }, card("Sign in", help, field("API key", key), submit));
}

addEventListener("hashchange", show);
show();
