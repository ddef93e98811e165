// Small things that this browser keeps. Where storage is blocked or full, they are forgotten.

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`deal:${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`deal:${name}`, JSON.stringify(value));
  } catch {
    // The choice still holds until the page is closed.
  }
}
