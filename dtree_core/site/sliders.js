// Shows the panel that was written out for this setting of the sliders.
const sliders = [...document.querySelectorAll(".sliders input")];
const panel = document.querySelector(".panel");

function show() {
  let number = 0;
  for (const slider of sliders) {
    const { options } = slider.parentNode.querySelector("datalist");
    slider.nextSibling.textContent = slider.ariaValueText = options[slider.value].text;
    number = number * options.length + slider.valueAsNumber;
  }
  panel.replaceChildren(document.querySelectorAll("template")[number].content.cloneNode(true));
}

for (const slider of sliders) slider.oninput = show;
panel.onclick = ({ target: { dataset } }) => {
  if (!dataset.move) return; // a ball changes sides
  sliders[dataset.class].valueAsNumber += Number(dataset.move);
  show();
};
addEventListener("pageshow", show); // by then, Back has put the sliders where they were
show();
