// What browser.py measures in a page.

const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
const everything = (root) => [...root.querySelectorAll("*")].filter(isShown);

function sidewaysOverflows() {
  const page = document.documentElement;
  const scrolls = (element) => ["auto", "scroll"].includes(getComputedStyle(element).overflowX);
  const holdsTable = (element) => element.matches("table") || element.querySelector(":scope > table");
  const tables = everything(document.body).filter((each) => scrolls(each) && holdsTable(each));
  const overflows = (element) => {
    const { left, right, width } = element.getBoundingClientRect();
    const sticksOut = width > 0 && (left < -1 || right > page.clientWidth + 1);
    const spills = element.clientWidth > 1 && element.scrollWidth > element.clientWidth + 1;
    return sticksOut || (spills && !tables.includes(element) && !element.matches("svg"));
  };
  return [page, ...everything(document.body)]
    .filter((element) => !element.ownerSVGElement)
    .filter((element) => !tables.some((table) => table !== element && table.contains(element)))
    .filter(overflows)
    .map((element) => element.outerHTML.slice(0, 120));
}

function smallestText() {
  const images = [...document.images].filter(isShown);
  const texts = [...textsIn(document.body), ...images.flatMap(textsInImage)];
  return texts.reduce((least, text) => (text[0] < least[0] ? text : least), [Infinity, ""]);
}

// Each is [size, words].
function textsIn(root) {
  return everything(root).flatMap((element) => {
    const nodes = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const words = nodes.map((node) => node.data).join("").trim();
    if (!words || (element.ownerSVGElement && !element.closest("text"))) return [];
    const { a, b, c, d } = element.closest("text")?.getScreenCTM() ?? new DOMMatrix();
    const scale = Math.sqrt(Math.abs(a * d - b * c));
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    return [[Math.round(100 * size) / 100, words]];
  });
}

// A page cannot look into an image, so a copy is laid out at the same size, away from the page's styles.
function textsInImage(image) {
  const [, isBase64, body] = image.currentSrc.match(/^data:image\/svg\+xml[^,]*?(;base64)?,(.*)/s) ?? [];
  if (!body) return [];
  const decoded = () => new TextDecoder().decode(Uint8Array.from(atob(body), (byte) => byte.charCodeAt(0)));
  const source = isBase64 ? decoded() : decodeURIComponent(body);
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const [width, height] = [image.clientWidth, image.clientHeight];
  if (!svg.hasAttribute("viewBox")) svg.setAttribute("viewBox", `0 0 ${image.naturalWidth} ${image.naturalHeight}`);
  const host = document.body.appendChild(document.createElement("div"));
  host.style.all = "initial";
  host.attachShadow({ mode: "open" }).append(svg);
  Object.assign(svg.style, { width: `${width}px`, height: `${height}px`, maxWidth: "none" });
  const texts = textsIn(svg);
  host.remove();
  return texts;
}
