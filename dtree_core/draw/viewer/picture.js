// Graphviz's picture, prepared for the page's theme and fonts, and marked step by step.

const LINE = 14; // between the lines of a condition
const BADGE = 17; // its height

function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// Boxes are sized for average letters, so a word of wide ones is narrowed to fit.
function squeeze(text, width) {
  text.removeAttribute("textLength");
  if (text.getComputedTextLength() <= width) return;
  text.setAttribute("textLength", width);
  text.setAttribute("lengthAdjust", "spacingAndGlyphs");
}

function prepareNode(group, node) {
  const outlines = group.querySelectorAll("path");
  const { x, y, width, height } = outlines[0].getBBox();
  const rectangle = (name, grow, shift) =>
    shape("rect", { class: name, x: x - grow + shift, y: y - grow + shift, width: width + 2 * grow, height: height + 2 * grow, rx: 6 + grow });
  outlines.forEach((outline) => outline.remove());
  group.prepend(rectangle("halo", 3.5, 0), ...(node.kind === "folded" ? [rectangle("stack", 0, 3)] : []), rectangle("box", 0, 0));
  const parts = node.kind === "spare" ? ["more"] : [...Array(node.conditionLines).fill("condition"), "title", ...Array(node.countLines).fill("counts"), "more"];
  group.querySelectorAll("text").forEach((text, index) => {
    text.classList.add(parts[index]);
    text.setAttribute("x", x + width / 2); // the server measured it with other fonts
    if (parts[index] === "condition") text.setAttribute("y", y - 4 - LINE * (node.conditionLines - 1 - index));
    else text.setAttribute("dy", parts[index] !== "more" ? 1 : node.kind === "folded" ? 5 : 2);
    if (parts[index] === "title") group.dataset.title = text.textContent;
    squeeze(text, width - 4);
  });
  group.dataset.node = node.id;
  group.setAttribute("role", "treeitem");
  group.setAttribute("aria-level", node.depth + 1);
  group.style.setProperty("--tint", node.colour);
}

function curve(path) {
  const from = path.getPointAtLength(0);
  const to = path.getPointAtLength(path.getTotalLength());
  const middle = (from.y + to.y) / 2;
  path.setAttribute("d", `M${from.x},${from.y}C${from.x},${middle} ${to.x},${middle} ${to.x},${to.y - 3}`);
}

function setBadge(group, name, words) {
  group.querySelector(".badge")?.remove();
  if (!name) return;
  const box = group.querySelector(".box").getBBox();
  const badge = shape("g", { class: `badge ${name}` });
  const [x, y] = [box.x + box.width / 2, box.y + box.height + (group.matches(".folded:not(.cut)") ? 21 : 1)];
  const text = shape("text", { x, y: y + 12 });
  text.textContent = words[name];
  badge.append(text);
  group.append(badge);
  const width = text.getComputedTextLength() + 14;
  badge.prepend(shape("rect", { x: x - width / 2, y, width, height: BADGE, rx: BADGE / 2 }));
}

class Picture {
  constructor(canvas, svg, nodes) {
    canvas.innerHTML = svg; // users' text in it was escaped by Graphviz
    this.svg = canvas.firstElementChild;
    this.svg.setAttribute("role", "tree");
    this.svg.querySelector(".graph > polygon")?.remove();
    this.parts = new Map();
    for (const node of nodes.filter((node) => node.kind !== "crumb")) {
      const group = this.svg.getElementById(`n${node.id}`);
      const edge = this.svg.getElementById(`e${node.id}`);
      prepareNode(group, node);
      if (edge) curve(edge.querySelector("path"));
      this.parts.set(node.id, { group, edge });
    }
  }

  // Nodes come parents first, so marks can be handed down in one pass.
  mark(nodes, { step, current, words }) {
    const marksOf = new Map();
    const parents = new Map(nodes.map((node) => [node.id, node.parent]));
    const trail = new Set();
    for (let id = current; parents.has(id); id = parents.get(id)) trail.add(id);
    for (const node of nodes) {
      const holding = Object.entries(node.marks).filter(([, span]) => !span || (span[0] <= step && step < span[1]));
      const marks = new Set([node.kind, ...holding.map(([name]) => name)]);
      const above = marksOf.get(node.parent) ?? new Set();
      if (["undecided", "cut", "gone"].some((name) => above.has(name))) marks.add("gone");
      if (above.has("subtree")) marks.add("subtree");
      if (trail.has(node.id)) marks.add("trail");
      if (node.id === current) marks.add("current");
      marksOf.set(node.id, marks);
      if (this.parts.has(node.id)) this.dress(node, marks, above, words);
    }
    const entry = this.parts.get(current) ?? this.parts.values().next().value;
    for (const part of this.parts.values()) part.group.tabIndex = part === entry ? 0 : -1;
    return entry.group;
  }

  dress(node, marks, above, words) {
    const { group, edge } = this.parts.get(node.id);
    const ofEdge = [...marks].filter((name) => name !== "subtree" || above.has(name));
    group.setAttribute("class", ["node", ...marks].join(" "));
    edge?.setAttribute("class", ["edge", ...ofEdge].join(" "));
    if (node.kind === "spare") return group.setAttribute("aria-label", group.textContent);
    const [short, full] = marks.has("undecided") ? ["?", words.undecided]
      : marks.has("cut") ? [node.label, node.label] : [group.dataset.title, node.title];
    const title = group.querySelector(".title");
    if (title.textContent !== short) {
      title.textContent = short;
      squeeze(title, group.querySelector(".box").width.baseVal.value - 4);
    }
    const badge = node.edited ? "edited" : ["pruned", "raised"].find((name) => marks.has(name));
    if (group.dataset.badge !== (badge ?? "")) setBadge(group, badge, words);
    group.dataset.badge = badge ?? "";
    const counts = marks.has("unmeasured") ? [...group.querySelectorAll(".counts")].at(-1).textContent : node.counts;
    group.setAttribute("aria-label", `${node.condition ? `${node.condition} → ` : ""}${full}\n${counts}`);
    group.setAttribute("aria-selected", marks.has("current"));
  }
}
