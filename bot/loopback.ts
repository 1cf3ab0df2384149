/** Whether a link opens only on the machine that serves it. */
export function isLoopback(url: string): boolean {
  return /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(new URL(url).hostname);
}
