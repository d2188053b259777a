// Lists what is wrong with the layout of a page or of an SVG file. Each fault starts with its kind.
() => {
  const faults = [];
  const root = document.documentElement;
  const isPage = root.localName === "html";
  const SMALLEST_TEXT = 11;
  const SLACK = 1;

  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  if (isPage && root.scrollWidth > root.clientWidth) {
    faults.push(`sideways: ${root.scrollWidth} px in a window of ${root.clientWidth}`);
  }
  for (const element of document.querySelectorAll("body *:not(svg, svg *)")) {
    if (element.clientWidth > 0 && element.scrollWidth > element.clientWidth + SLACK) {
      faults.push(`spills: <${element.localName}> ${element.textContent.slice(0, 60)}`);
    }
  }

  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  for (const chart of document.querySelectorAll("svg")) {
    const frame = chart.getBoundingClientRect();
    if (frame.width === 0) continue;
    const scale = frame.width / chart.viewBox.baseVal.width;
    const labels = [...chart.querySelectorAll("text")].map((text) => ({
      words: text.textContent,
      box: text.getBoundingClientRect(),
      size: parseFloat(getComputedStyle(text).fontSize) * scale,
    }));
    labels.forEach(({ words, box, size }, index) => {
      const beyond = [frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom];
      if (Math.max(...beyond) > SLACK) faults.push(`clipped: ${words}`);
      if (size < SMALLEST_TEXT) faults.push(`tiny: ${words} is ${size.toFixed(1)} px`);
      for (const other of labels.slice(index + 1)) {
        if (shared(box, other.box, "left", "right") > SLACK && shared(box, other.box, "top", "bottom") > SLACK) {
          faults.push(`overlap: ${words} and ${other.words}`);
        }
      }
    });
    if (/NaN|inf\b/.test(chart.innerHTML)) faults.push("not a number: in a chart");
  }
  return faults;
};
