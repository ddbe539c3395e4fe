// Tells a browser that is too old for these pages so. It is written so that any browser can read it.
if (!(window.CSS && CSS.supports("aspect-ratio", "1") && Element.prototype.replaceChildren && window.BigInt && window.AbortController)) {
  document.getElementById("connection").textContent =
    "This browser is too old for these pages. They need Safari 15, Chrome 90, Firefox 90, or a later one.";
  window.isTooOld = true;
}
