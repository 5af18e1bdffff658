// Puts the selected text in red, or leaves the cursor between the two tags.
document.getElementById("red").addEventListener("click", () => {
  const box = document.querySelector("textarea");
  const [start, end, opening] = [box.selectionStart, box.selectionEnd, "[color=red]"];
  box.setRangeText(`${opening}${box.value.slice(start, end)}[/color]`, start, end, "end");
  if (start === end) box.selectionStart = box.selectionEnd = start + opening.length;
  box.focus();
});
