// A clicker cannot scroll, so the arithmetic under the answer shrinks until its end is in view.
window.presenter ??= new MutationObserver(() => {
  const working = document.querySelector(".working");
  if (!working || !document.querySelector(".st-key-presenter")) return;
  const sheet = working.closest("[class*=st-key-sheet]");
  for (const scale of [1, 0.92, 0.85, 0.78, 0.72, 0.66]) {
    working.style.setProperty("--scale", scale);
    if (working.getBoundingClientRect().bottom + sheet.scrollTop <= sheet.getBoundingClientRect().bottom) break;
  }
});
presenter.observe(document.body, { childList: true, subtree: true });
document.querySelector(".st-key-presenter").append(""); // a first change, to fit the present step
