// Scores texts of mixed directions. For each, it gives the characters from left to right and line
// by line: once as the page marks them, and once as plain text in the style of the text box.
(async () => {
  const TEXTS = [
    ["arb", "@ahmed الطعام رائع لكن الخدمة سيئة"],
    ["eng", "الطعام good but late great جدا"],
    ["arb", "جميل حزين, 12 رائع!\nok سيئة 😊 جميل"],
  ];

  function order(root) {
    const [walker, found] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
    for (let node, line = 0; (node = walker.nextNode());) {
      if (node.parentElement.closest("rt")) continue;
      for (const { 0: character, index } of node.data.matchAll(/\n|\S/gu)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + character.length);
        if (character === "\n") line += 1;
        else found.push({ line, x: range.getBoundingClientRect().x, character });
      }
    }
    found.sort((a, b) => a.line - b.line || a.x - b.x);
    return found.map(({ character }) => character).join("");
  }

  const orders = [];
  for (const [language, text] of TEXTS) {
    location.hash = `#/score?${new URLSearchParams({ language, text })}`;
    const marked = () => document.querySelector("[data-phase='done'] .annotated:has(ruby)");
    do await new Promise((resume) => setTimeout(resume, 50));
    while (!marked());
    const { unicodeBidi, direction } = getComputedStyle(document.querySelector("textarea"));
    const plain = document.body.appendChild(document.createElement("p"));
    Object.assign(plain.style, { unicodeBidi, direction, whiteSpace: "pre" });
    plain.textContent = text;
    orders.push([order(marked()), order(plain)]);
    plain.remove();
  }
  return orders;
})();
