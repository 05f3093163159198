// Shows a card for the mention that is clicked or tabbed to. Text only ever enters the page as text nodes.
window.polyseme ??= (() => {
  const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
  const LISTS = {
    synonyms: "Synonyms", antonyms: "Antonyms", hypernyms: "A kind of", supersense: "Supersense",
    domains: "Domains", affect: "Affect", sumo: "SUMO", ili: "ILI",
  };
  const parsed = new WeakMap();

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
  }

  const spelled = (lemma) => lemma.replace(/\.[nvars]\.\d+$/, "").replaceAll("_", " ");
  const percent = (share) => (share < 0.005 ? "<1%" : share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`);
  const pairs = (rows) =>
    element("dl", "", ...rows.flatMap(([term, ...value]) => [element("dt", "", term), element("dd", "", ...value)]));

  function bar(share) {
    const filled = element("span", "");
    filled.style.width = `${100 * share}%`;
    return element("span", "share", filled);
  }

  function clause({ type, parts }, role) {
    const rows = parts.map(([name, text], place) => [name, place === role ? element("b", "", text) : text]);
    return [element("h4", "", `Clause: ${type}`), pairs(rows)];
  }

  function contents(mention, { senses, clauses }) {
    const sense = senses[mention.sense];
    const close = element("button", "close", "×");
    close.setAttribute("aria-label", "Close");
    const facts = Object.entries(LISTS)
      .filter(([name]) => sense[name]?.length)
      .map(([name, label]) => [label, [sense[name]].flat().map(spelled).join(", ")]);
    const others = mention.alternatives.map(([index, share]) => {
      const { lemma, pos, definition } = senses[index];
      const same = lemma === sense.lemma && pos === sense.pos;
      return [percent(share), same ? "" : element("b", "", `${spelled(lemma)} (${PARTS_OF_SPEECH[pos]}) `), definition];
    });
    return [
      close,
      element("h3", "", spelled(sense.lemma), element("small", "", `${PARTS_OF_SPEECH[sense.pos]}, sense ${sense.number}`)),
      element("p", "definition", sense.definition),
      ...sense.examples.slice(0, 2).map((example) => element("p", "example", `“${example}”`)),
      pairs([["Confidence", bar(mention.confidence), percent(mention.confidence)], ...facts]),
      element("p", "names", [sense.key, sense.name, sense.synset].join(" · ")),
      ...(others.length ? [element("h4", "", "Alternatives"), pairs(others)] : []),
      ...(mention.clause ? clause(clauses[mention.clause[0]], mention.clause[1]) : []),
    ];
  }

  function clear() {
    for (const word of document.querySelectorAll(".polyseme .chosen")) word.classList.remove("chosen");
    for (const card of document.querySelectorAll(".polyseme .card:not([hidden])")) card.hidden = true;
  }

  function show(word) {
    const article = word.closest(".polyseme");
    if (!parsed.has(article)) parsed.set(article, JSON.parse(article.querySelector("script").textContent));
    const cards = parsed.get(article);
    const [number] = word.dataset.mentions.split(" ");
    const mention = cards.mentions[number];
    const card = article.querySelector(".card");
    if (!card.hidden && card.dataset.mention === number) return;
    clear();
    for (const part of article.querySelectorAll(`[data-mentions~="${number}"]`)) part.classList.add("chosen");
    card.replaceChildren(...contents(mention, cards));
    card.dataset.mention = number;
    card.hidden = false;
    card.scrollTop = 0;
    const detail = { spans: mention.spans, key: cards.senses[mention.sense].key };
    card.dispatchEvent(new CustomEvent("polyseme:shown", { bubbles: true, detail }));
  }

  const wordAt = (event) => event.target.closest?.(".polyseme [data-mentions]");

  function open(word) {
    show(word);
    word.scrollIntoView({ block: "nearest" }); // out from under the card, on a phone
  }

  // Tab leads to the next word, so Enter leads into the card and Escape back out.
  function leave(event) {
    const article = event.target.closest?.(".polyseme");
    if (article?.querySelector(".card").contains(event.target)) article.querySelector(".chosen[tabindex]")?.focus();
    clear();
  }

  document.addEventListener("click", (event) => {
    if (wordAt(event)) open(wordAt(event));
    else if (event.target.matches(".polyseme .close")) leave(event);
  });
  document.addEventListener("focusin", (event) => {
    if (wordAt(event)?.matches(":focus-visible")) open(wordAt(event));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") leave(event);
    else if (wordAt(event) && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      open(wordAt(event));
      event.target.closest(".polyseme").querySelector(".close").focus({ preventScroll: true });
    }
  });

  return { element, pairs, percent, spelled };
})();
