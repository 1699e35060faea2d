
// Added to simcord's app.js. The address names the player, so each window keeps its own through a reload.
function playerInAddress() {
  return new URLSearchParams(location.search).get("player");
}

ui.viewer.addEventListener("change", () => {
  history.replaceState(null, "", `?player=${ui.viewer.value}${location.hash}`);
}, { capture: true });

setInterval(() => {
  const lost = state.closed || ["error", "uncertain"].includes(state.transport.state);
  document.getElementById("stopped").hidden = !lost;
}, 500);
