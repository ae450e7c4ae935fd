// Looks an answer up in its question's mark scheme, which Python worked out.

const SIGNS = { right: "✓", wrong: "✗", close: "≈", unreadable: "?" };
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?`;
const ANSWER = new RegExp(`^[=≈~<≤>]*(${NUMBER})(?:/(${NUMBER}))?(%?)(?:bits?|比特|位)?$`);

// As `readings` in teach/typed.py: a comma may be the decimal mark, or may set off thousands.
function readings(text) {
  const plain = text.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(/[−–]/g, "-").replace(/[⁄÷]/g, "/");
  const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain);
  return [plain.replace(/[,。]/g, "."), ...(isGrouped ? [plain.replace(/,/g, "")] : [])]
    .map((each) => each.match(ANSWER))
    .map((found) => found && found[1] / (found[2] ?? 1) / (found[3] ? 100 : 1))
    .filter(Number.isFinite);
}

function markOf({ answers, otherwise, unreadable }, given) {
  if (answers[0].tolerance === null) return answers[given];
  const numbers = readings(given);
  if (!numbers.length) return { result: "unreadable", feedback: unreadable };
  const fits = ({ value, tolerance }) => numbers.some((number) => Math.abs(number - value) <= tolerance);
  return answers.find(fits) ?? { result: "wrong", feedback: otherwise };
}

// The answers outlast a reload, where the browser allows storage.
const attempts = {};
try {
  Object.assign(attempts, JSON.parse(sessionStorage[location.pathname]));
} catch {}

customElements.define("dt-question", class extends HTMLElement {
  connectedCallback() {
    const [form, input] = [this.querySelector("form"), this.querySelector("input")];
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.answer(input ? input.value : event.submitter.value)) this.querySelector(".onward").focus();
    };
    this.querySelector(".onward").onclick = () => {
      document.querySelector(".bar [name=next]").click();
      document.querySelector("dt-question :is(input, button)")?.focus();
    };
    const earlier = attempts[this.dataset.number];
    if (earlier) this.answer(earlier.given);
    if (earlier && input) input.value = earlier.given;
  }

  answer(given) {
    const { result, feedback } = markOf(JSON.parse(this.dataset.scheme), given);
    Object.assign(this.querySelector("p"), { className: result, textContent: `${SIGNS[result]} ${feedback}` });
    for (const choice of this.querySelectorAll("[value]")) choice.ariaPressed = choice.value === given;
    this.querySelector(".onward").hidden = result !== "right";
    attempts[this.dataset.number] = { given, result };
    try {
      sessionStorage[location.pathname] = JSON.stringify(attempts);
    } catch {}
    return result === "right";
  }
});

customElements.define("dt-tally", class extends HTMLElement {
  connectedCallback() {
    this.textContent = Object.values(attempts).filter(({ result }) => result === "right").length;
  }
});
