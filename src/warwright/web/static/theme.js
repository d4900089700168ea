// Not a module, so that it runs before the first paint and a chosen theme never flashes.
try {
  document.documentElement.dataset.theme = localStorage.getItem("warwright.theme") ?? "";
} catch {
  // Storage is switched off, and the system's theme stands.
}
