// The browser's print view: its one button opens the print dialog.
document.querySelector("[data-print]")?.addEventListener("click", () => window.print());
