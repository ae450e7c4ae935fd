// A download button holds the file of the last run, which may be older than a field just typed in.
// So a click waits until the server has drawn the page once more, and is then made again.
// `catchUp(token)` asks for that run; call the returned function with the token when it is over.
function holdDownloads(catchUp) {
  const BUTTON = '[data-testid="stDownloadButton"] button';
  const GRID_DELAY = 300; // a grid sends an edit only after 150 ms of quiet
  const labelOf = (button) => button.querySelector("p")?.textContent;
  const labelled = (label) =>
    [...document.querySelectorAll(BUTTON)].filter((button) => labelOf(button) === label);
  let [held, awaited] = [[], null];

  function hold(event) {
    const button = event.target.closest?.(BUTTON);
    if (!button || !event.isTrusted) return;
    event.stopPropagation();
    const label = labelOf(button);
    held.push({ label, at: labelled(label).indexOf(button), page: location.pathname });
    const token = (awaited = String(Math.random()));
    const hasGrid = document.querySelector('[data-testid="stDataFrame"]');
    setTimeout(() => catchUp(token), hasGrid ? GRID_DELAY : 0);
  }

  function release() {
    const clicks = held.splice(0).filter(({ page }) => page === location.pathname);
    const refused = document.querySelector('input[aria-invalid="true"]');
    if (refused) return refused.focus(); // the server never got what this field shows
    for (const { label, at } of clicks) labelled(label)[at]?.click();
  }

  document.addEventListener("click", hold, true);
  document.documentElement.classList.add("holds-downloads");
  return (token) => held.length && token === awaited && setTimeout(release);
}
