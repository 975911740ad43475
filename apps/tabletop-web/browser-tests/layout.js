// What is wrong with a page's layout. It runs in the page, in any browser, so it imports nothing.

/** Gives a sentence for each fault: scrolling, text that is tiny or cut off, and text that lies on other text. */
export function layoutFaults(mayScrollDown) {
  const faults = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth) faults.push(`the page is ${scrollWidth - innerWidth}px too wide`);
  if (!mayScrollDown && scrollHeight > innerHeight) faults.push(`the page is ${scrollHeight - innerHeight}px too tall`);

  const isUnseen = (element) => element && (getComputedStyle(element).clipPath !== "none" || isUnseen(element.parentElement));
  const lines = [];
  const texts = document.createTreeWalker(document.querySelector(".overlay.open") ?? document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    // The log and a replay's words have scroll bars of their own, and a description ends in an ellipsis.
    const isExempt = parentElement.closest("#log:not(.open), .replay #latest, .description, #toast, #offline, #sending, details:not([open]) > :not(summary)");
    if (!data.trim() || isExempt || isUnseen(parentElement)) continue;
    const range = document.createRange();
    range.selectNodeContents(texts.currentNode);
    const frame = parentElement.closest(".number, .ribbon, .card, .god, .fighter, button, .tool, .sheet, .felt, body");
    const size = parseFloat(getComputedStyle(parentElement).fontSize);
    if (size < 11 && range.getClientRects().length > 0) faults.push(`"${data}" is only ${size}px`);
    for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
      // A font's own box is taller than its letters.
      if (width > 0) lines.push({ text: data, frame, left, right, top: top + height / 4, bottom: bottom - height / 4 });
    }
  }
  for (const [at, line] of lines.entries()) {
    const frame = line.frame.getBoundingClientRect();
    const canScroll = line.frame.matches("body, .overlay > .sheet");
    const isInside = line.left >= frame.left - 1 && line.right <= frame.right + 1;
    if (!isInside || (!canScroll && (line.top < frame.top || line.bottom > frame.bottom))) faults.push(`"${line.text}" is cut off`);
    for (const other of lines.slice(0, at)) {
      const shared = (low, high) => Math.min(line[high], other[high]) - Math.max(line[low], other[low]);
      if (shared("left", "right") > 1 && shared("top", "bottom") > 1) faults.push(`"${line.text}" lies on "${other.text}"`);
    }
  }
  return faults;
}
