// Titles on hover or touch, one cluster at a click, and a search among the titles.
// Corpus text reaches the page only through textContent.
const sheet = document.querySelector(".sheet");
const svg = sheet.querySelector("svg");
const [tip, ring, find, found] = ["tip", "ring", "find", "found"].map((id) =>
  document.getElementById(id),
);
const buttons = [...document.querySelectorAll(".legend button")];
const dots = [...svg.querySelectorAll("circle[data-title]")].map((circle) => ({
  circle,
  x: circle.cx.baseVal.value,
  y: circle.cy.baseVal.value,
  title: circle.dataset.title,
  group: circle.parentNode.dataset.group,
  name: circle.parentNode.dataset.name,
}));
const REACH_PIXELS = 24;
let lit = dots;
let chosenGroup = null;

function nearest(event) {
  const toMap = svg.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
  let best = null;
  let least = REACH_PIXELS * toMap.a;
  for (const dot of lit) {
    const distance = Math.hypot(dot.x - x, dot.y - y);
    if (distance < least) [best, least] = [dot, distance];
  }
  return best;
}

function show(dot) {
  tip.hidden = !dot;
  ring.style.visibility = dot ? "visible" : "hidden";
  if (!dot) return;
  ring.setAttribute("cx", dot.x);
  ring.setAttribute("cy", dot.y);
  tip.firstChild.textContent = dot.title;
  tip.lastChild.textContent = buttons.length ? dot.name : "";
  const scale = svg.getScreenCTM().a;
  const left = Math.min(dot.x * scale - tip.offsetWidth / 2, sheet.clientWidth - tip.offsetWidth);
  const above = dot.y * scale - tip.offsetHeight - 14;
  tip.style.left = `${Math.max(0, left)}px`;
  tip.style.top = `${above < 0 ? dot.y * scale + 14 : above}px`;
}

function narrow() {
  const wanted = find.value.trim().normalize().toLowerCase();
  const fits = (dot) =>
    (chosenGroup ?? dot.group) === dot.group && dot.title.toLowerCase().includes(wanted);
  lit = dots.filter(fits);
  for (const dot of dots) {
    dot.circle.setAttribute("class", !fits(dot) ? "faded" : wanted ? "match" : "");
  }
  for (const button of buttons) {
    button.setAttribute("aria-pressed", button.dataset.group === chosenGroup);
  }
  svg.classList.toggle("narrowed", lit.length < dots.length);
  found.value = wanted ? `${lit.length} found` : "";
  show(wanted && lit.length === 1 ? lit[0] : null);
}

svg.addEventListener("pointermove", (event) => show(nearest(event)));
svg.addEventListener("pointerdown", (event) => show(nearest(event)));
svg.addEventListener("mouseleave", () => show(null));
find.addEventListener("input", narrow);
for (const button of buttons) {
  button.addEventListener("click", () => {
    chosenGroup = chosenGroup === button.dataset.group ? null : button.dataset.group;
    narrow();
  });
}
