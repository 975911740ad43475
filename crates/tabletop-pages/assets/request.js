// A request to the server that does not wait for ever.

const PATIENCE_MS = 8000;
const UPLOAD_MS = 45_000;

/** @type {import("./site.js").Site["request"]} */
export async function request(url, form) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), form?.body instanceof FormData ? UPLOAD_MS : PATIENCE_MS);
  try {
    // A live page hears of the result by itself.
    const redirect = form?.isLive ? "manual" : "follow";
    const response = await fetch(url, { method: form ? "POST" : "GET", body: form?.body, redirect, signal: controller.signal });
    const isRedirect = response.redirected || response.type === "opaqueredirect";
    return { ok: response.ok, text: await response.text(), redirect: isRedirect ? response.url : undefined };
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
