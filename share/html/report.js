// @ts-check
// Search, filters, links into folded parts, and copy buttons. The page is whole without them.
"use strict";

const MOST_SHOWN = 1000;

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(selector) {
  return /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(selector)));
}

const search = /** @type {HTMLInputElement} */ (all("#search")[0]);
const filters = /** @type {HTMLButtonElement[]} */ (all("#toolbar button"));
const initiallyOpen = new Set(all("details.holder[open]"));
let wantedStatus = "";

/** @type {Map<Element, string>} */
const words = new Map();

/**
 * @param {Element} element
 * @returns {HTMLElement | null} the section, suite or group around it
 */
function holderOf(element) {
  return element.parentElement && element.parentElement.closest(".holder");
}

/**
 * @param {Element} element a test, suite or group
 * @returns {string} all that a search can find it by
 */
function wordsOf(element) {
  let text = words.get(element);

  if (text === undefined) {
    const link = element.querySelector(":scope > a.row");
    const card = link && document.getElementById((link.getAttribute("href") || "").slice(1));
    const isTest = element.classList.contains("test");
    const own = isTest ? card || element : element.querySelector("span");
    const holder = holderOf(element);

    text = ((own && own.textContent) || "").toLowerCase();
    if (holder && holder.tagName !== "SECTION") text += " " + wordsOf(holder);
    words.set(element, text);
    if (card) words.set(card, text);
  }
  return text;
}

/**
 * @param {HTMLElement} element
 * @param {boolean} shown
 * @returns {void}
 */
function show(element, shown) {
  if (element.hidden === shown) element.hidden = !shown;
}

/** @returns {void} */
function applyFilter() {
  const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const isActive = terms.length > 0 || wantedStatus !== "";
  /** @type {Set<HTMLElement>} */
  const occupied = new Set();
  let count = 0;

  for (const test of [...all("li.test"), ...all(".card.test")]) {
    const isRow = test.tagName === "LI";
    let shown = !wantedStatus || test.classList.contains(wantedStatus);

    shown = shown && terms.every((term) => wordsOf(test).includes(term));
    if (shown && isRow) shown = ++count <= MOST_SHOWN || !isActive;
    show(test, shown);
    for (let holder = shown ? holderOf(test) : null; holder && !occupied.has(holder); ) {
      occupied.add(holder);
      holder = holderOf(holder);
    }
  }

  for (const holder of all(".holder")) {
    show(holder, occupied.has(holder));
    if (holder instanceof HTMLDetailsElement) holder.open = isActive || initiallyOpen.has(holder);
  }
  for (const part of all(".overall")) show(part, !isActive);
  for (const button of filters) {
    button.setAttribute("aria-pressed", String(button.value === wantedStatus));
  }

  const found = count === 1 ? "1 test matches" : `${count} tests match`;
  const limit = count > MOST_SHOWN ? `; the first ${MOST_SHOWN} are shown` : "";
  all("#found")[0].textContent = isActive ? found + limit : "";
}

/** @returns {void} */
function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));

  if (!target) return;
  if (target.closest("[hidden]")) {
    search.value = wantedStatus = "";
    applyFilter();
  }
  for (let part = /** @type {Element | null} */ (target); part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement) part.open = true;
  }
  target.scrollIntoView();
}

/**
 * @param {HTMLElement} command
 * @returns {void}
 */
function addCopyButton(command) {
  const text = command.textContent || "";
  const button = command.appendChild(document.createElement("button"));

  button.textContent = "Copy";
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  });
}

for (const button of filters) {
  button.addEventListener("click", () => {
    wantedStatus = button.value === wantedStatus ? "" : button.value;
    applyFilter();
  });
}
search.addEventListener("input", applyFilter);
addEventListener("hashchange", revealTarget);
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});

if (navigator.clipboard) all("dd.rerun").forEach(addCopyButton);
show(all("#toolbar")[0], all("#tests").length > 0);
revealTarget();
