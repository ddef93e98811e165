export function sendLeftovers() {}
