export function showReasons() {}
