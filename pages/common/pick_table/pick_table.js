const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const cellsOf = (row) => [...(row?.querySelectorAll("td") ?? [])];
const placeOf = (cell) => [cell.parentElement.rowIndex - 1, cellsOf(cell.parentElement).indexOf(cell)];

// Streamlit calls this again whenever the data changes.
export default function ({ parentElement, data, setTriggerValue }) {
  const box = parentElement.querySelector(".picks");
  const cellAt = (row, column) => cellsOf(box.firstChild.rows[row + 1])[column];

  // The whole table is one stop for the Tab key.
  function makeStop(cell) {
    box.querySelector("td[tabindex]")?.removeAttribute("tabindex");
    cell?.setAttribute("tabindex", 0);
    return cell;
  }

  if (box.shown !== data.html) {
    box.innerHTML = box.shown = data.html;
    Object.assign(box.firstChild, { role: "grid", ariaLabel: data.label });
    box.scrollTop = 0;
    makeStop(cellAt(0, 0));
  }
  box.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  if (data.chosen) {
    const [row, column] = data.chosen;
    const cell = cellAt(row, column ?? 0);
    (column === null ? cell?.parentElement : cell)?.setAttribute("aria-selected", true);
  }

  box.onclick = ({ target }) => {
    const cell = target.closest("td");
    if (!cell) return;
    makeStop(cell).focus({ preventScroll: true });
    setTriggerValue("pick", placeOf(cell));
  };
  box.onkeydown = (event) => {
    const [cell, move] = [event.target.closest("td"), MOVES[event.key]];
    if (!cell || !(move || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!move) return cell.click();
    const [row, column] = placeOf(cell);
    const next = cellAt(row + move[0], column + move[1]);
    if (next) makeStop(next).focus();
  };
}
