// Adds to a mention's card what only the server can work out: pruning, votes and trees.
import { call } from "./api.js";

const { element, pairs, spelled } = window.polyseme;
const GROUNDS = {
  "only candidate": "This sense was the only candidate left.",
  score: "This sense had the best score.",
  "back-off": "No score stood out, so the most frequent sense won.",
  overlap: "A better entry lost a word to another.",
};
const PAUSE = 120; // milliseconds, so that tabbing through words asks nothing of the server

const folded = (summary, ...children) => element("details", "", element("summary", "", summary), ...children);

function fits(candidate, frames) {
  const found = [];
  if (candidate.fitting_frames?.length) found.push(`✓ “${frames[candidate.fitting_frames[0]]}”`);
  else if (candidate.fitting_frames) found.push("✗ none of its frames fits");
  if (candidate.object_fit === "fits") found.push(`✓ takes an object like “${spelled(candidate.fitting_object)}”`);
  else if (candidate.object_fit) found.push(`✗ ${candidate.object_fit === "misfit" ? "takes other objects" : "no known object"}`);
  return found;
}

function pruning({ verb, frames, pruning: isOn }) {
  const rows = verb.candidates.map((candidate) => [
    candidate.chosen ? "chosen" : candidate.pruned_by ? "pruned" : "kept",
    element(candidate.pruned_by ? "s" : "span", "", candidate.definition),
    ...fits(candidate, frames).map((fit) => element("div", "fit", fit)),
  ]);
  const [total, pruned] = [rows.length, verb.candidates.filter((candidate) => candidate.pruned_by).length];
  const misfits = verb.candidates.filter((candidate) => fits(candidate, frames).some((fit) => fit[0] === "✗")).length;
  const outcome = isOn ? `${pruned} of ${total} senses pruned.` : `Off in this method; ${misfits} of ${total} senses misfit.`;
  return [
    element("h4", "", "Pruning"),
    element("p", "", `${outcome} ${GROUNDS[verb.decided_by]}`),
    ...fits(verb.candidates.find((candidate) => candidate.chosen), frames).map((fit) => element("div", "fit", fit)),
    folded("Every candidate", pairs(rows)),
  ];
}

function semanticTrees({ votes, trees }, chooseMethod) {
  const heading = element("h4", "", "Semantic trees");
  if (!trees) {
    const button = element("button", "link", "Switch to rst");
    button.addEventListener("click", () => chooseMethod("rst"));
    return [heading, element("p", "", button, " to see the sentence’s trees vote.")];
  }
  const drawings = Object.entries(trees).map(([dimension, svg], place) => {
    const picture = new Image();
    picture.alt = `The sentence’s ${dimension} concepts, shaded by weight`;
    picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    const details = folded(`The ${dimension} tree`, element("div", "drawing", picture));
    details.open = place === 0;
    return details;
  });
  const rows = votes.map(([voter, agrees, definition]) => [voter, agrees ? "✓ this sense" : definition]);
  return [heading, pairs(rows), ...drawings];
}

export async function showReasons(card, { spans, key }, request, chooseMethod) {
  const section = element("section", "reasons");
  card.append(section);
  await new Promise((resume) => setTimeout(resume, PAUSE));
  if (!section.isConnected) return;
  try {
    const found = await (await call("reasons", { ...request, start: spans[0][0], end: spans.at(-1)[1], key })).json();
    section.append(...(found.verb ? pruning(found) : []), ...semanticTrees(found, chooseMethod));
  } catch (error) {
    section.append(element("p", "", `No reasons: ${error.message}`));
  }
}
