// Tab in the last column goes on to the next row, as in a spreadsheet. The grid would stay put.
export default function () {
  const find = (part) => document.querySelector(`.st-key-cells ${part}`);

  function nextRow() {
    for (const key of ["Home", "ArrowDown"]) {
      setTimeout(() => {
        find("canvas")?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      });
    }
  }

  function isInLastColumn(box) {
    const grid = find(".dvn-scroller");
    const right = box.getBoundingClientRect().left + parseFloat(getComputedStyle(box).minWidth);
    return right + grid.scrollLeft > grid.getBoundingClientRect().left + grid.scrollWidth - 20;
  }

  const isTab = (event) => event.key === "Tab" && !event.shiftKey && !event.isComposing;

  function whileTyping(event) {
    const box = event.target.closest(".gdg-clip-region")?.parentElement;
    if (!(isTab(event) && box && isInLastColumn(box))) return;
    const onceClosed = () => (box.isConnected ? setTimeout(onceClosed, 5) : nextRow());
    onceClosed();
  }

  // The grid lets the key through only where it cannot move.
  function whileMoving(event) {
    if (!isTab(event) || event.defaultPrevented || !find("canvas")?.contains(event.target)) return;
    const selected = find('td[aria-selected="true"]');
    if (!selected?.parentElement.nextElementSibling) return; // the way out, for the keyboard
    event.preventDefault();
    nextRow();
  }

  window.addEventListener("keydown", whileTyping, true);
  window.addEventListener("keydown", whileMoving);
  return () => {
    window.removeEventListener("keydown", whileTyping, true);
    window.removeEventListener("keydown", whileMoving);
  };
}
