// Any chart can be saved as a PNG, by one button that comes to the chart under the pointer.
// The chart is copied, with the styles that it has on screen, into an SVG image that a canvas draws.
const CHARTS = [
  '[data-testid="stPlotlyChart"]', ".viewer", ".lab:has(svg, .bag)",
  ".dt-bars", ".dt-slopes", "table.matrix", ".balance", "[data-chart]",
].join();
const CONTROLS = "button, input, nav, script, .steps, .tip, .hoverlayer, [hidden]";
const [SHARPNESS, MARGIN] = [3, 12];

const dataUrlOf = (blob) =>
  new Promise((resolve) => Object.assign(new FileReader(), { onload: (event) => resolve(event.target.result) }).readAsDataURL(blob));

function copyStyle(style, copy) {
  for (const name of style) if (!name.startsWith("--")) copy.style.setProperty(name, style.getPropertyValue(name));
  Object.assign(copy.style, { animation: "none", scrollbarWidth: "none" });
  return copy;
}

function styledCopy(original) {
  if (!(original instanceof Element)) return original.cloneNode();
  if (original.matches("style, script")) return "";
  const isCanvas = original instanceof HTMLCanvasElement;
  const copy = isCanvas ? Object.assign(new Image(), { src: original.toDataURL() }) : original.cloneNode();
  const style = getComputedStyle(original);
  copyStyle(style, copy);
  // These would override the attributes that say the same, and not every browser reads them in.
  if (original instanceof SVGElement && original.hasAttribute("transform")) copy.style.removeProperty("transform");
  const decoration = (side) => {
    const style = getComputedStyle(original, side);
    if (original instanceof SVGElement || !style.content.startsWith('"')) return "";
    return Object.assign(copyStyle(style, document.createElement("span")), { textContent: style.content.slice(1, -1) });
  };
  if (original.matches(CONTROLS) && !original.closest("table")) copy.style.display = "none";
  else copy.append(decoration("::before"), ...[...original.childNodes].map(styledCopy), decoration("::after"));
  return copy;
}

// An image can fetch nothing, so the fonts that the page has loaded go inside it.
async function embeddedFonts() {
  const plain = (family) => family.replaceAll('"', "");
  const loaded = [...document.fonts].filter((font) => font.status === "loaded" && !font.family.includes("Symbols"));
  const sheets = [...document.styleSheets].filter((sheet) => !sheet.href || sheet.href.startsWith(location.origin));
  const rules = sheets.flatMap((sheet) => [...sheet.cssRules]).filter((rule) => rule instanceof CSSFontFaceRule);
  const used = rules.filter((rule) => loaded.some((font) => plain(font.family) === plain(rule.style.getPropertyValue("font-family"))));
  const embed = async (rule) => {
    const [whole, address] = rule.cssText.match(/url\("(.+?)"\)/);
    const response = await fetch(new URL(address, rule.parentStyleSheet.href ?? location.href));
    return rule.cssText.replace(whole, `url("${await dataUrlOf(await response.blob())}")`);
  };
  return (await Promise.allSettled(used.map(embed))).map(({ value }) => value ?? "").join("");
}

async function pictureOf(chart) {
  const caption = chart.previousElementSibling;
  const parts = caption?.matches(".dt-caption") ? [caption, chart] : [chart];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const sides = [boxes.at(-1).width, boxes.reduce((sum, box) => sum + box.height, 0)];
  const [width, height] = sides.map((side) => Math.ceil(side) + 2 * MARGIN);
  const [frame, fonts, copies] = [document.createElement("div"), document.createElement("style"), parts.map(styledCopy)];
  const alone = { position: "relative", inset: 0, margin: 0, marginBlock: 0, marginInline: 0, border: 0, borderInline: 0 };
  for (const copy of copies) Object.assign(copy.style, alone);
  frame.style.padding = `${MARGIN}px`;
  fonts.textContent = await embeddedFonts();
  frame.append(fonts, ...copies);
  const markup = new XMLSerializer().serializeToString(frame).replace(/[\x00-\x08\x0b\x0c\x0e-\x1f]/g, " ");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  const image = new Image();
  image.src = await dataUrlOf(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: width * SHARPNESS, height: height * SHARPNESS });
  const pen = canvas.getContext("2d");
  pen.fillStyle = pageColours().backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

const pageColours = () => getComputedStyle(document.querySelector(".stApp"));

// Returns a function that sets the button's words.
function offerChartPictures() {
  const button = Object.assign(document.createElement("button"), { className: "save-chart", hidden: true });
  button.innerHTML = '<svg viewBox="0 0 20 20"><path d="M10 3v10M6 9l4 4 4-4M4 16h12"/></svg>';
  document.body.append(button);
  let chart = null;

  function follow(event) {
    const path = event.composedPath();
    if (path.includes(button)) return;
    chart = path.find((element) => element.matches?.(CHARTS));
    button.hidden = !chart;
    if (!chart) return;
    // In the viewer it stays clear of the controls. Elsewhere it sits on the edge, clear of figures.
    const stage = chart.querySelector(".stage");
    const { top, right } = (stage ?? chart).getBoundingClientRect();
    const { color, backgroundColor } = pageColours();
    Object.assign(button.style, { top: `${top + (stage ? 6 : -20)}px`, left: `${right - (stage ? 34 : 64)}px`, color, backgroundColor });
  }

  async function save() {
    if (!chart?.isConnected) return (button.hidden = true);
    const href = URL.createObjectURL(await pictureOf(chart));
    const page = location.pathname.split("/").pop() || "explore";
    Object.assign(document.createElement("a"), { href, download: `${page}-chart.png` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  button.onclick = save;
  for (const kind of ["pointerover", "pointermove", "focusin"]) document.addEventListener(kind, follow, true);
  document.addEventListener("scroll", () => (button.hidden = true), true);
  document.addEventListener("keydown", (event) => event.altKey && event.code === "KeyP" && save());
  return (words) => (button.title = button.ariaLabel = `${words} (Alt+P)`);
}
