// All state is in the address, after "#": a link restores a view, and no text reaches a server log.

export function queryString(fields) {
  const given = Object.entries(fields).filter(([, value]) => value != null);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export const link = (view, state = {}) => `#/${view}${queryString(state)}`;

export function current() {
  const [, view, query] = location.hash.match(/^#\/(\w+)\??(.*)/s) ?? [];
  // An empty field counts as missing, but for the text, without which the page shows an example.
  const fields = [...new URLSearchParams(query)].filter(
    ([name, value]) => value || name === "text",
  );
  return { view: view ?? "score", state: Object.fromEntries(fields) };
}

/** Changes some of the state, and goes back to the first page. Null removes a field. */
export function change(fields, { typed = false } = {}) {
  const { view, state } = current();
  const address = link(view, { ...state, page: null, ...fields });
  history[typed ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new Event("hashchange"));
}
