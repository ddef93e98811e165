// Opens the sheet at the round that was just corrected, or else at the one being played.

const frame = document.getElementById("sheet-frame");
const row = frame.querySelector(`tr[id="${CSS.escape(location.hash.slice(1))}"], tr.open`);
if (row) frame.scrollTop = row.offsetTop - frame.clientHeight / 2;
scrollTo(0, 0);
