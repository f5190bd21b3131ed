// Reloads the page when the preview changes. Only `sitegen serve --watch` ever serves this.
{
  const address = new URL(document.currentScript.src);
  address.pathname = address.pathname.replace("reload.js", "events");
  let events;

  // A browser allows six connections to a host, so a hidden tab gives its own up.
  const listen = () => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(address);
    events.onmessage = () => {
      events.close();
      location.reload();
    };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
}
